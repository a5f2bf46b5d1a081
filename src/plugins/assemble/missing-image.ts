import type { Document } from '../../core/corpus/document.js';
import { at, type Finding } from '../../core/findings/finding.js';

export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|svg|webp|avif|bmp|ico)$/i.test(path);
}

export function missingImage(document: Document, url: string, path: string): Finding {
  const link = document.facts.links.find(({ target }) => target === url);
  const message = `the image \`${path}\` is not in the repository, so the page lacks it; add it, or mend the link`;
  return { code: 'PUB-001', severity: 'warning', message, ...at(document.file, link) };
}
