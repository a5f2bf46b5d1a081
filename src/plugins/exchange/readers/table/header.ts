import { ArqixError } from '../../../../core/errors.js';
import { FINGERPRINT, ownColumn } from '../../exported-row.js';
import { oneLine } from '../../markdown.js';
import type { Field, FieldNames } from '../fields.js';

export interface TableRow {
  line: number;
  cells: string[];
  /** For each cell, whether a merged one from above covers it. */
  spanned?: boolean[];
}

/** A CSV file or one sheet, without its empty rows. */
export interface Table {
  /** For messages. */
  file: string;
  rows: TableRow[];
}

export interface Header extends TableRow {
  index: number;
  /** How many fields its cells name. */
  score: number;
}

export const HEADER_WITHIN = 50;

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== '';
}

export function isExport({ cells }: TableRow): boolean {
  return cells.some((cell) => ownColumn(cell) === FINGERPRINT);
}

/** The row that names the most fields, among those that name a text or a title. */
export function findHeader(rows: TableRow[], names: FieldNames): Header | undefined {
  const width = ({ cells }: TableRow): number => cells.filter(isFilled).length;
  let best: Header | undefined;
  for (const [index, row] of rows.slice(0, HEADER_WITHIN).entries()) {
    const fields = new Set(row.cells.flatMap((cell) => names.meaningOf(cell)?.field ?? []));
    if (!fields.has('text') && !fields.has('title') && !isExport(row)) continue;
    // One known word proves little: `Title, Pump spec` may be a line above the table, and `Text` a value in it.
    const isWidest = rows.slice(0, HEADER_WITHIN).every((other, at) => width(other) < width(row) + Number(at >= index));
    if (fields.size === 1 && !isWidest) continue;
    if (fields.size > (best?.score ?? 0)) best = { ...row, cells: row.cells.map(oneLine), index, score: fields.size };
  }
  return best;
}

/** The likeliest header of a table in which none was found. */
export function widestRow(rows: TableRow[]): TableRow {
  const width = ({ cells }: TableRow): number => cells.filter(isFilled).length;
  return rows
    .slice(0, HEADER_WITHIN)
    .reduce((best, row) => (width(row) > width(best) ? row : best), { line: 1, cells: [] });
}

export function noHeader({ file, rows }: Table): ArqixError {
  const { line, cells } = widestRow(rows);
  if (cells.length === 0)
    return new ArqixError('the table is empty; it needs a header and a row for each item', { file });
  const seen = cells.filter(isFilled).map((cell) => `\`${oneLine(cell).slice(0, 40)}\``);
  return new ArqixError(
    `no header names a text or title column; among ${seen.slice(0, 12).join(', ')}, name them with --map COLUMN=text, --map COLUMN=id and so on`,
    { file, line },
  );
}

const SINGLE_FIELDS: Field[] = ['id', 'title', 'text', 'notes'];

/** The field of each column. Two columns with an equal claim to one field are for the user to settle. */
export function fieldsOf({ cells, line }: Header, names: FieldNames, file: string): Field[] {
  const meanings = cells.map((cell) => names.meaningOf(cell));
  return meanings.map((meaning, index) => {
    if (!meaning || !SINGLE_FIELDS.includes(meaning.field)) return meaning?.field ?? 'property';
    const rivals = meanings.map((other, at) => (other?.field === meaning.field && at !== index ? other.rank : 9));
    if (rivals.some((rank) => rank < meaning.rank)) return 'property';
    if (!rivals.includes(meaning.rank)) return meaning.field;
    const [one, other] = [cells[index], cells[rivals.indexOf(meaning.rank)]];
    const advice = one === other || meaning.rank < 0 ? 'keep one' : `choose with --map "${one}=${meaning.field}"`;
    throw new ArqixError(`both \`${one}\` and \`${other}\` could be the ${meaning.field}; ${advice}`, { file, line });
  });
}
