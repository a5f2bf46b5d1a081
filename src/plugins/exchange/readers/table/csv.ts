import { CsvError, type Options, parse } from 'csv-parse/sync';
import { ArqixError } from '../../../../core/errors.js';
import { isArchive } from '../../input/archive.js';
import { bytesOf, decoded, stemOf } from '../../input/files.js';
import type { ReadOptions, Source } from '../../model.js';
import { FieldNames } from '../fields.js';
import { findHeader, HEADER_WITHIN, isFilled, noHeader, type TableRow, widestRow } from './header.js';
import { sourceOfTables } from './rows.js';

const SEPARATORS = [',', ';', '\t', '|'];

/** The rows up to the first fault, and the line on which the faulty row starts. */
function rowsOf(text: string, options: Options): { rows: TableRow[]; fault?: { error: CsvError; line: number } } {
  const rows: TableRow[] = [];
  let line = 1;
  const onRecord = (cells: string[], { lines }: { lines: number }): null => {
    // Excel's `sep=;` line is no row, and `="007"` is how people keep it from dropping the zeros.
    if (cells.some(isFilled) && !(line === 1 && /^sep=.?$/i.test(cells[0] ?? '')))
      rows.push({ line, cells: cells.map((cell) => cell.replace(/^="([^"]*)"$/, '$1')) });
    line = lines + 1;
    return null;
  };
  try {
    parse(text, { ...options, record_delimiter: '\n', relax_column_count: true, on_record: onRecord });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, fault: { error, line } };
  }
}

/** A quote inside a cell, as in `5" pipe`, is text. One that opens a cell and is never closed would swallow rows. */
function tableIn(text: string, delimiter: string, file: string): TableRow[] {
  const options: Options = { delimiter, trim: true };
  const strict = rowsOf(text, options);
  const { rows, fault } =
    strict.fault?.error.code === 'INVALID_OPENING_QUOTE' ? rowsOf(text, { ...options, relax_quotes: true }) : strict;
  const swallowed = strict.fault && rows.find(({ cells }) => cells.some((cell) => /^"[^"]*\n/.test(cell)));
  const line = fault?.line ?? swallowed?.line;
  if (line === undefined) return rows;
  const message = 'a quoted cell in this row is not closed properly; close it, and double each quote inside it';
  throw new ArqixError(message, { file, line });
}

export function readCsv({ path, shown: file, map, encoding }: ReadOptions): Source {
  const bytes = bytesOf(path, file);
  if (isArchive(bytes)) throw new ArqixError('this is a workbook, not CSV; use `arqix import xlsx`', { file });
  const text = decoded(bytes, file, encoding);
  const names = new FieldNames(map);
  // The separator is the one under which the header makes most sense.
  const trials = SEPARATORS.map((delimiter) => {
    const { rows } = rowsOf(text, { delimiter, trim: true, relax_quotes: true, to_line: HEADER_WITHIN * 10 });
    const header = findHeader(rows, names);
    return { delimiter, merit: (header?.score ?? 0) * 1000 + (header ?? widestRow(rows)).cells.length };
  });
  const { delimiter } = trials.reduce((best, trial) => (trial.merit > best.merit ? trial : best));
  const table = { file, rows: tableIn(text, delimiter, file) };
  const header = findHeader(table.rows, names);
  if (!header) throw noHeader(table);
  return sourceOfTables(stemOf(path), [[table, header]], names, []);
}
