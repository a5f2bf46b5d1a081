import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null | undefined;

/** CSV whose cells a spreadsheet reads as text, never as formulas. */
export function csvTable(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return stringify([columns, ...rows] as Cell[][], { escape_formulas: true, quoted_match: /[\r\n]/ });
}

/** A cell that is Markdown already. Plain strings are escaped. */
export interface MarkdownCell {
  markdown: string;
}

/** Keeps users' text from opening a tag, a link or a code span. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*]|<(?=\S)|\](?=[([])|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

export function codeSpan(text: string): MarkdownCell {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return { markdown: fence + padding + text + padding + fence };
}

function markdownCell(cell: Cell | MarkdownCell): string {
  if (cell === null || cell === undefined || cell === '') return '—';
  const markdown = typeof cell === 'object' ? cell.markdown : markdownText(String(cell));
  return markdown.replaceAll('|', '\\|').replace(/[\r\n]+/g, ' ');
}

/** A column whose name ends in `:` is aligned to the right. */
export function markdownTable(columns: readonly string[], rows: readonly (readonly (Cell | MarkdownCell)[])[]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map((column) => markdownCell(column.replace(/:$/, '')))),
    line(columns.map((column) => (column.endsWith(':') ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(markdownCell))),
  ].join('\n');
}

/** Rounds half to even, as the tables of 0.3 do. 0 of 0 is 0. */
export function percent(part: number, total: number): number {
  if (total === 0) return 0;
  const floor = Math.floor((part * 100) / total);
  const twiceTheRest = 2 * (part * 100 - floor * total);
  return twiceTheRest > total || (twiceTheRest === total && floor % 2 === 1) ? floor + 1 : floor;
}
