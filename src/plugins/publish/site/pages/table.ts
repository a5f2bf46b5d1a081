import type { TableCell, TableData } from '../browser-data.js';
import { type Content, Html, href, html } from '../html.js';

export interface Column<Row> {
  label: string;
  /** Its name in the address. By default the label, in lower case. */
  name?: string;
  cell(row: Row): Content;
  /** The values that a reader can filter by. */
  choices?(row: Row): (string | undefined)[] | undefined;
  /** What to sort by, where that is not the cell's text. */
  order?(row: Row): number | undefined;
  /** `wide` columns give way on a phone. */
  style?: 'wide' | 'tight' | 'tight wide' | 'names wide' | 'path wide' | 'meter';
}

/** A browser reads further rows much faster as data. */
const MOST_ROWS_AS_MARKUP = 500;

function frame(name: string, headers: Html[], rows: Html[]): Html {
  return html`<div class="scroll" tabindex="0"><table class="data" aria-label="${name}"><thead><tr>${headers}</tr></thead><tbody>
${rows}</tbody></table></div>`;
}

function plainCell<Row>({ cell, style }: Column<Row>, row: Row, attributes?: Content): Html {
  return html`<td${style && html` class="${style}"`}${attributes}>${cell(row)}</td>`;
}

export function table<Row>(name: string, columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  return frame(
    name,
    columns.map(({ label, style }) => html`<th scope="col" class="${style}">${label}</th>`),
    rows.map((row) => html`<tr>${columns.map((column) => plainCell(column, row))}</tr>\n`),
  );
}

function choicesOf<Row>({ choices }: Column<Row>, row: Row): string[] | undefined {
  return choices?.(row)?.filter((choice) => choice !== undefined);
}

function markedCell<Row>(column: Column<Row>, row: Row): Html {
  const [choices, order] = [choicesOf(column, row), column.order?.(row)];
  return plainCell(column, row, [
    choices && html` data-choices="${choices.join('\t')}"`,
    order !== undefined && html` data-order="${order}"`,
  ]);
}

function rowsAsData<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  const cells: TableCell[] = [];
  const indexes = new Map<string, number>();
  const indexOf = (column: Column<Row>, row: Row): number => {
    const [{ markup }, choices, order] = [html`${column.cell(row)}`, choicesOf(column, row), column.order?.(row)];
    const key = `${order} ${choices} ${markup}`;
    const known = indexes.get(key);
    if (known !== undefined) return known;
    indexes.set(key, cells.length);
    cells.push(order === undefined ? (choices ? [markup, choices] : [markup]) : [markup, choices ?? [], order]);
    return cells.length - 1;
  };
  const data: TableData = { cells, rows: rows.map((row) => columns.map((column) => indexOf(column, row))) };
  const json = JSON.stringify(data).replace(/<(?=!--|\/?script)/gi, '\\u003c');
  return html`<script type="application/json" data-top="${href('')}">${new Html(json)}</script>
<noscript><p class="empty">Without JavaScript, this table lacks its last ${rows.length} rows.</p></noscript>`;
}

/** A table to filter and sort. Rows past the first `shown` are hidden, which keeps 10,000 of them quick. */
export function filterTable<Row>(
  name: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  shown = 100,
): Html {
  const headers = columns.map(
    ({ label, name = label.toLowerCase(), choices, style }) =>
      html`<th scope="col" class="${style}" data-name="${name}"${choices && ' data-choice'}><button type="button">${label}</button></th>`,
  );
  const first = rows
    .slice(0, MOST_ROWS_AS_MARKUP)
    .map(
      (row, index) =>
        html`<tr${index >= shown && ' hidden'}>${columns.map((column) => markedCell(column, row))}</tr>\n`,
    );
  const rest = rows.length > first.length && rowsAsData(columns, rows.slice(first.length));
  return html`<div class="filtered" data-shown="${shown}"><div class="controls"><input type="search" aria-label="Filter ${name}" placeholder="Filter ${name}" autocomplete="off"><output></output></div>
${frame(name, headers, first)}${rest}<button type="button" class="more" hidden>Show more</button></div>`;
}
