import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { ArqixError, messageOf } from '../../../../core/errors.js';
import type { Finding } from '../../../../core/findings/finding.js';
import { counted, normalised } from '../../../../core/text/lines.js';
import { useOneOf } from '../../../../core/text/suggest.js';
import { isArchive, unpacked } from '../../input/archive.js';
import { bytesOf, stemOf } from '../../input/files.js';
import { IMPORT_LIMITS } from '../../limits.js';
import type { ReadOptions, Source } from '../../model.js';
import { raised } from '../../rules.js';
import { FieldNames } from '../fields.js';
import { findHeader, type Header, isExport, isFilled, noHeader, type Table, type TableRow } from './header.js';
import { sourceOfTables } from './rows.js';
import { addressOf, cellAt, looksOf, type SheetLooks } from './sheet-looks.js';

function cellText(value: unknown): string {
  if (value instanceof Date)
    return new Date(Math.round(+value / 1000) * 1000).toJSON()?.replace(/(T00:00:00)?\.000Z$/, '') ?? '';
  // Spreadsheets show 15 digits, which hides the error of binary fractions.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return normalised(String(value ?? '')).replaceAll('\0', '');
}

/** Without the empty rows, and the columns that are empty from top to bottom, such as a margin. */
function rowsOf(data: unknown[][], looks: SheetLooks | undefined): TableRow[] {
  const rows: TableRow[] = data.map((values, row) => ({
    line: row + 1,
    cells: values.map((value, column) => cellText(looks?.shown.get(addressOf(row, column)) ?? value)),
  }));
  for (const [{ row, column }, last] of looks?.merged ?? []) {
    for (const below of isFilled(rows[row]?.cells[column]) ? rows.slice(row + 1, last.row + 1) : []) {
      below.spanned ??= below.cells.map(() => false);
      below.spanned[column] = true;
      // LibreOffice may keep what a covered cell held.
      below.cells[column] = '';
    }
  }
  const filled = rows.filter(({ cells }) => cells.some(isFilled));
  const used = (filled[0]?.cells ?? []).map((_, column) => filled.some(({ cells }) => isFilled(cells[column])));
  const isUsed = (_: unknown, column: number): boolean => used[column] === true;
  return filled.map(({ line, cells, spanned }) => ({
    line,
    cells: cells.filter(isUsed),
    spanned: spanned?.filter(isUsed),
  }));
}

function struckOut({ file, rows }: Table): Finding[] {
  const struck = rows.filter(({ cells }) => cells.some((cell) => /~~.+~~/.test(cell)));
  const message = `struck-out text in ${counted(struck.length, 'row')} is kept between \`~~\`; delete or retire what no longer holds`;
  return struck.slice(0, 1).map(({ line }) => raised('not-carried-over', { file, line }, message));
}

const NO_VALUE = /<c [^<>]*\bt="e"|<c (?![^<>]*\bt="str")[^<>]*><f>[^<]*<\/f>(?!<v>[^<])/;
/** What a table cannot carry: its name, the parts that hold it, and how it shows there. */
const EXTRAS: [string, RegExp, RegExp?][] = [
  ['pictures', /^xl\/media\//],
  ['embedded files', /^xl\/embeddings\//],
  ['text boxes', /^xl\/drawings\/.*\.xml$/, /<a:t>/],
  ['cell comments', /^xl\/comments/],
  ['hyperlink targets', /^xl\/worksheets\/_rels\//, /relationships\/hyperlink"/],
  ['cells that hold an error, or a formula with no stored result', /^xl\/worksheets\//, NO_VALUE],
];
const FILLED_CELL = /<(?:\w+:)?c [^<>]*?\br="([A-Z]+\d+)"[^<>]*(?<!\/)>/g;

/** The library builds the whole rectangle, so one stray cell far out would take all memory. */
function refuseVastSheets(files: Map<string, Buffer>, file: string): void {
  for (const bytes of files.values()) {
    let [columns, rows] = [0, 0];
    for (const [, address = ''] of bytes.toString('latin1').matchAll(FILLED_CELL)) {
      const { row, column } = cellAt(address);
      [columns, rows] = [Math.max(columns, column + 1), Math.max(rows, row + 1)];
      if (columns * rows <= IMPORT_LIMITS.sheetCells) continue;
      const message = `with ${address}, a sheet spans more than ${IMPORT_LIMITS.sheetCells} cells; clear what lies outside the table`;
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
  const looks = looksOf(files, file);
  const sheets = workbook.map(({ sheet, data }): [string, Table] => [
    sheet,
    { file: workbook.length > 1 ? `${file}!${sheet}` : file, rows: rowsOf(data, looks.get(sheet)) },
  ]);
  const extras = EXTRAS.filter(([, part, content]) =>
    [...files].some(([path, bytes]) => part.test(path) && (!content || content.test(bytes.toString('latin1')))),
  ).map(([name]) => name);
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
    ...chosen.flatMap(([table, header]) => (isExport(header) ? [] : struckOut(table))),
    ...extras.map((what) => raised('not-carried-over', { file }, `left out the workbook's ${what}`)),
  ];
  return sourceOfTables(sheet === undefined ? stemOf(path) : `${stemOf(path)} ${sheet}`, chosen, names, findings);
}
