export { includedPath } from '../../core/annotations/directives.js';
export { distinctFaults } from './build.js';
export { expand, sourcesDigest } from './expand.js';
export { type Edit, edited } from './markdown/edits.js';
export { headingEdits } from './markdown/headings.js';
export { LabelSpace } from './markdown/labels.js';
export { type HeadingMark, landmarksOf, type Target } from './markdown/landmarks.js';
export { linkedPath, pointedAt } from './markdown/links.js';
export { joinedBlocks } from './markdown/seams.js';
export { isImage, missingImage } from './missing-image.js';
export { type Content, plannedLines, writeOutput } from './output-folder.js';
export {
  anyPagesOf,
  isExcluded,
  isRepositoryFile,
  type LanguagePage,
  languageRootOf,
  languagesOf,
  pagesOf,
  pathBelow,
} from './publication.js';
export { type Publishable, withoutHoldout } from './publishable.js';
export { includersOf, publishedPages } from './published-pages.js';
export { requireReadable } from './readable-corpus.js';
export { frontmatterText, readerTexts, unlinked } from './reader-text.js';
export { assembleSettings, publishSettings } from './settings.js';
