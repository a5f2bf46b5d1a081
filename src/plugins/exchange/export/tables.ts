import { unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { ArqixError } from '../../../core/errors.js';
import { csvTable } from '../../../core/text/tables.js';
import { withApostropheKept } from '../exported-row.js';
import type { Export } from './rows.js';

const MOST_CELL_CHARACTERS = 32_767;
const WIDTHS: Record<string, number> = { title: 36, text: 70, notes: 50 };

function cellsOf({ columns, entries }: Export): string[][] {
  const rows = entries.map(({ row }) => columns.map((column) => row.get(column) ?? ''));
  return [columns, ...rows].map((cells) => cells.map(withApostropheKept));
}

export function csvOf(exported: Export): string {
  const [header = [], ...rows] = cellsOf(exported);
  return csvTable(header, rows);
}

/** Every cell is a string with the format Text, so nothing runs, and `007` survives an edit. */
export async function xlsxOf(exported: Export): Promise<Uint8Array> {
  for (const { row, document } of exported.entries) {
    const [column] = [...row].find(([, cell]) => cell.length > MOST_CELL_CHARACTERS) ?? [];
    if (column === undefined) continue;
    const message = `the ${column} is longer than the ${MOST_CELL_CHARACTERS} characters that a cell holds; shorten it, or export csv`;
    throw new ArqixError(message, document.location);
  }
  const rows = cellsOf(exported).map((cells, index) =>
    cells.map((value) => ({
      // A workbook reads `_x0041_` as `A`, unless its first sign is escaped in the same way.
      value: value.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'),
      type: String,
      format: '@',
      wrap: true,
      alignVertical: 'top' as const,
      fontWeight: index === 0 ? ('bold' as const) : undefined,
    })),
  );
  const columns = exported.columns.map((column) => ({ width: WIDTHS[column] ?? 20 }));
  const bytes = await writeWorkbook(rows, { sheet: 'Requirements', stickyRowsCount: 1, columns }).toBuffer();
  // Packed again in a fixed order and with a fixed time, so that the same input gives the same bytes.
  const parts = Object.entries(unzipSync(bytes)).sort(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(parts), { mtime: new Date(2000, 0, 1) });
}
