import type { FieldNames } from '../fields.js';
import { type Header, isFilled, type TableRow } from './header.js';

/**
 * The rows below the header, with merged cells as they read: a value holds for each row that it spans, and the rows
 * that one id spans are one item.
 */
export function withMergesResolved(rows: TableRow[], header: Header, names: FieldNames): TableRow[] {
  const fields = header.cells.map((cell) => names.meaningOf(cell)?.field);
  const key = (['id', 'text', 'title'] as const).map((field) => fields.indexOf(field)).find((index) => index >= 0) ?? 0;
  const resolved: TableRow[] = [];
  for (const row of rows) {
    const [above, { line, cells, spanned }] = [resolved.at(-1), row];
    if (!above || !spanned) resolved.push(row);
    else if (spanned[key])
      above.cells = above.cells.map((cell, index) => [cell, cells[index]].filter(isFilled).join('\n'));
    else
      resolved.push({ line, cells: cells.map((cell, index) => (spanned[index] ? (above.cells[index] ?? '') : cell)) });
  }
  return resolved;
}
