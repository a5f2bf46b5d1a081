import { zipSync } from 'fflate';
import { format } from 'numfmt';
import readWorkbook from 'read-excel-file/node';
import { ArqixError, messageOf } from '../../../../core/errors.js';
import { normalised } from '../../../../core/text/lines.js';
import { useOneOf } from '../../../../core/text/suggest.js';
import { isArchive, unpacked } from '../../input/archive.js';
import { bytesOf, stemOf } from '../../input/files.js';
import { IMPORT_LIMITS } from '../../limits.js';
import type { ReadOptions, Source } from '../../model.js';
import { raised } from '../../rules.js';
import { FieldNames } from '../fields.js';
import { addressOf, numberFormats } from './cell-formats.js';
import { findHeader, type Header, isFilled, noHeader, type Table } from './header.js';
import { sourceOfTables } from './rows.js';

function cellText(value: unknown, numberFormat: string | undefined): string {
  if (value instanceof Date)
    return new Date(Math.round(+value / 1000) * 1000).toJSON()?.replace(/(T00:00:00)?\.000Z$/, '') ?? '';
  if (typeof value !== 'number') return normalised(String(value ?? '')).replaceAll('\0', '');
  // Spreadsheets show 15 digits, which hides the error of binary fractions.
  return numberFormat ? format(numberFormat, value, { throws: false }).trim() : String(Number(value.toPrecision(15)));
}

/** Without the columns that are empty from top to bottom, such as a margin. */
function withoutEmptyColumns(rows: Table['rows']): Table['rows'] {
  const used = (rows[0]?.cells ?? []).map((_, column) => rows.some(({ cells }) => isFilled(cells[column])));
  return rows.map(({ line, cells }) => ({ line, cells: cells.filter((_, column) => used[column]) }));
}

const NO_VALUE = /<c [^<>]*\bt="e"|<c (?![^<>]*\bt="str")[^<>]*><f>[^<]*<\/f>(?!<v>[^<])/;
const FILLED_CELL = /<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!\/)>/g;

/** The library builds the whole rectangle, so one stray cell far out would take all memory. */
function refuseVastSheets(files: Map<string, Buffer>, file: string): void {
  for (const bytes of files.values()) {
    let [columns, rows] = [0, 0];
    for (const [, letters = '', row] of bytes.toString('latin1').matchAll(FILLED_CELL)) {
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
      rows = Math.max(rows, Number(row));
      if (columns * rows <= IMPORT_LIMITS.sheetCells) continue;
      const message = `with ${letters}${row}, a sheet spans more than ${IMPORT_LIMITS.sheetCells} cells; clear what lies outside the table`;
      throw new ArqixError(message, { file });
    }
  }
}

async function sheetsOf(bytes: Buffer, file: string): Promise<{ sheets: Map<string, Table>; extras: string[] }> {
  if (!isArchive(bytes))
    throw new ArqixError('this is no .xlsx workbook; save it as one, without a password', { file });
  const files = await unpacked(bytes, file);
  refuseVastSheets(files, file);
  // The library gets only what has been held to the limits.
  const checked = zipSync(Object.fromEntries([...files].filter(([path]) => /\.(xml|rels)$/.test(path))), { level: 0 });
  const workbook = await readWorkbook(Buffer.from(checked), { trim: false }).catch((error: unknown) => {
    throw new ArqixError(`cannot read the workbook: ${messageOf(error)}; save it again as .xlsx`, { file });
  });
  const formats = numberFormats(files, file);
  const sheets = workbook.map(({ sheet, data }): [string, Table] => {
    const rows = data.map((values, row) => ({
      line: row + 1,
      cells: values.map((value, column) => cellText(value, formats.get(sheet)?.get(addressOf(row, column)))),
    }));
    const filled = withoutEmptyColumns(rows.filter(({ cells }) => cells.some(isFilled)));
    return [sheet, { file: workbook.length > 1 ? `${file}!${sheet}` : file, rows: filled }];
  });
  const holds = (pattern: RegExp): boolean => [...files.keys()].some((path) => pattern.test(path));
  const extras = [holds(/^xl\/media\//) ? 'pictures' : [], holds(/^xl\/comments/) ? 'cell comments' : []].flat();
  const lacksValue = ([path, content]: [string, Buffer]): boolean =>
    path.startsWith('xl/worksheets/') && NO_VALUE.test(content.toString('latin1'));
  if ([...files].some(lacksValue)) extras.push('cells that hold an error, or a formula with no stored result');
  return { sheets: new Map(sheets), extras };
}

export async function readXlsx({ path, shown: file, map, sheet }: ReadOptions): Promise<Source> {
  const names = new FieldNames(map);
  const { sheets, extras } = await sheetsOf(bytesOf(path, file), file);
  if (sheet !== undefined && !sheets.has(sheet))
    throw new ArqixError(`there is no sheet \`${sheet}\`${useOneOf(sheet, [...sheets.keys()])}`, { file });
  const tables = [...sheets].flatMap(([name, table]) =>
    (sheet ?? name) === name && table.rows.length > 0 ? table : [],
  );
  const headed = tables.flatMap((table): [Table, Header][] => {
    const header = findHeader(table.rows, names);
    return header ? [[table, header]] : [];
  });
  if (headed.length === 0)
    throw noHeader(tables.toSorted((a, b) => b.rows.length - a.rows.length)[0] ?? { file, rows: [] });
  // A cover sheet or a change log has at most one known column.
  const sure = headed.filter(([, { score }]) => score > 1);
  const chosen = sure.length > 0 ? sure : headed;
  const findings = [
    ...tables
      .filter((table) => !chosen.some(([each]) => each === table))
      .map((table) =>
        raised(
          'not-carried-over',
          table,
          'left out this sheet, whose header is not known; read it with --sheet and --map',
        ),
      ),
    ...extras.map((what) => raised('not-carried-over', { file }, `left out the workbook's ${what}`)),
  ];
  return sourceOfTables(sheet === undefined ? stemOf(path) : `${stemOf(path)} ${sheet}`, chosen, names, findings);
}
