import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Document } from '../../../core/corpus/document.js';
import { CLASSES } from '../../../core/graph/terms.js';
import { by } from '../../../core/text/order.js';
import { codeSpan, csvTable, type MarkdownCell, markdownTable, markdownText } from '../../../core/text/tables.js';

function claimRows({ documents }: Corpus): [file: string, source: string, confidence?: string, anchor?: string][] {
  return documents.flatMap(({ file, facts }) =>
    facts.claims.flatMap(({ attributes: { 'supported-by': source, confidence, anchor } }) =>
      source ? [[file, source, confidence, anchor]] : [],
    ),
  );
}

export function claimsCsv(corpus: Corpus): string {
  return csvTable(['file', 'supported_by', 'confidence', 'anchor'], claimRows(corpus));
}

export function evidenceCoverage(corpus: Corpus): string {
  const claims = claimRows(corpus);
  const table = markdownTable(
    ['measure', 'count:'],
    [
      ['claims', claims.length],
      ['documents with claims', new Set(claims.map(([file]) => file)).size],
      ['distinct sources cited', new Set(claims.map(([, source]) => source)).size],
    ],
  );
  return `${table}\n\nClaims are optional, so no gate depends on these numbers.`;
}

/** Only a plain address becomes a link. */
function uriCell(uri: string | undefined): MarkdownCell | string | undefined {
  return uri && /^(?!javascript:|data:|vbscript:)[a-z][a-z0-9+.-]+:[^\s<>]*$/i.test(uri)
    ? { markdown: `<${uri}>` }
    : uri;
}

function copyCell(source: Document): MarkdownCell | string {
  const [copy, digest] = [source.property('local-copy'), source.property('sha256')];
  if (!copy) return 'none';
  return {
    markdown: codeSpan(copy).markdown + (digest ? ` (${markdownText([...digest].slice(0, 12).join(''))})` : ''),
  };
}

export function sourceCatalog({ documents }: Corpus): string {
  const sources = documents.filter(
    ({ id, types, translationOf }) => id && !translationOf && types.includes(`${CLASSES}source`),
  );
  const rows = sources
    .sort(by(({ id }) => id))
    .map((source) => [
      source.id,
      source.title ?? source.id,
      uriCell(source.property('uri')),
      source.property('accessed'),
      source.property('licence'),
      copyCell(source),
    ]);
  const table = markdownTable(['id', 'title', 'uri', 'accessed', 'licence', 'local copy'], rows);
  return `${table}\n\nThe SRC rules hold each local copy to the digest that begins as shown.`;
}
