import { ArqixError } from '../../../core/errors.js';
import { fileNameOf, folderOf } from '../../../core/files/paths.js';
import { type Body, lineNestedTooDeep, parseBody, TOO_DEEP } from '../../../core/markdown/blocks.js';
import { slugOf } from '../../../core/text/slug.js';
import { type SourceFolder, stemOf } from '../input/files.js';
import { splitFrontmatter } from '../input/yaml.js';
import { type Heading, headingsOf, withoutMarkup } from '../markdown.js';
import { type Item, type Properties, propertiesOf } from '../model.js';

export const MARKDOWN_FILES = '**/*.{md,markdown}';

export interface MarkdownFile {
  file: string;
  /** For messages. */
  shown: string;
  fields: Properties;
  body: Body;
  headings: Heading[];
}

export function readMarkdownFile(folder: SourceFolder, file: string): MarkdownFile {
  const shown = folder.shown(file);
  const { fields, body: text, firstLine } = splitFrontmatter(folder.text(file), shown);
  const body = parseBody(text, firstLine);
  const line = lineNestedTooDeep(body);
  if (line !== undefined) throw new ArqixError(TOO_DEEP, { file: shown, line });
  return { file, shown, fields, body, headings: headingsOf(body) };
}

/** The file as a page with this text. It keeps its name, so that links between pages hold. */
export function pageOf({ file, shown, fields }: MarkdownFile, text: string): Item {
  const body = parseBody(text);
  const heading = headingsOf(body).find(({ depth }, index) => depth === 1 && index === 0);
  const { title, ...others } = fields;
  const named = typeof title === 'string' ? title : undefined;
  const isTitle = heading && (named === undefined || named === heading.text);
  return {
    key: file,
    spareId: `page-${slugOf(file.replace(/\.\w+$/, ''))}`,
    kind: 'page',
    title: named ?? (heading ? withoutMarkup(heading.text) : stemOf(file)),
    text: (isTitle ? body.lines.toSpliced(heading.from, heading.to - heading.from) : body.lines).join('\n'),
    links: [],
    properties: propertiesOf(Object.entries(others)),
    place: { file: shown, line: 1 },
    folder: folderOf(file),
    fileName: fileNameOf(file).replace(/\.\w+$/, '.md'),
  };
}
