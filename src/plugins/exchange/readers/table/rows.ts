import { unique } from '../../../../core/collections.js';
import { ArqixError } from '../../../../core/errors.js';
import type { Finding } from '../../../../core/findings/finding.js';
import { counted } from '../../../../core/text/lines.js';
import { slugOf } from '../../../../core/text/slug.js';
import { shortHash } from '../../documents/content.js';
import { itemOfRow, linksIn, ownColumn, withoutGuard } from '../../exported-row.js';
import { IMPORT_LIMITS } from '../../limits.js';
import { oneLine, typedText } from '../../markdown.js';
import { type Item, kindFor, type Place, propertiesOf, type Source, statusFor } from '../../model.js';
import { raised, someOf } from '../../rules.js';
import { bareName, type FieldNames } from '../fields.js';
import { nestByLevel } from '../outline.js';
import { spellDatesAlike } from './dates.js';
import { fieldsOf, type Header, isExport, isFilled, type Table } from './header.js';

type RowReader = (cells: string[], place: Place) => Item;

const NO = /^(false|no|0)$/i;
/** Doorstop's own CSV export puts a stamp after each link. */
const STAMP = /:[\w-]{32,43}=?$/;

function exportedRows(header: Header): RowReader {
  const columns = header.cells.map((name, index) => ownColumn(name) ?? (withoutGuard(name) || `column-${index + 1}`));
  return (cells, place) =>
    itemOfRow(new Map(columns.map((name, index) => [name, withoutGuard(cells[index] ?? '')])), '', place);
}

function typedRows(header: Header, names: FieldNames, file: string): RowReader {
  const fields = fieldsOf(header, names, file);
  const keys = header.cells.map((name, index) => slugOf(name) || `column-${index + 1}`);
  const titleIsHeading = bareName(header.cells[fields.indexOf('title')] ?? '').endsWith('heading');
  return (cells, place) => {
    const cell = (index: number): string => cells[index]?.trim().normalize() ?? '';
    const [id, title, text] = (['id', 'title', 'text'] as const).map((field) => cell(fields.indexOf(field)));
    const properties = propertiesOf(keys.map((key, index) => [key, fields[index] === 'property' ? cell(index) : '']));
    const links = fields.flatMap((field, index) => {
      if (field !== 'links' && field !== 'parent') return [];
      const found = linksIn(cell(index), keys[index] === 'depends-on' ? 'depends-on' : undefined);
      return found.map(({ property, target }) => ({ property, target: target.replace(STAMP, '') }));
    });
    const { type, kind, 'object-type': objectType, 'requirement-type': requirementType, status, state } = properties;
    const item: Item = {
      key: '',
      id: id || undefined,
      kind: kindFor(String(type ?? kind ?? objectType ?? requirementType ?? '')),
      title,
      text: typedText(text || (fields.includes('text') ? '' : (title as string))),
      notes: typedText(cell(fields.indexOf('notes'))),
      status: NO.test(String(properties.active)) ? 'retired' : statusFor(status ?? state),
      links,
      properties,
      place,
    };
    // A line of its own between the rows, such as `2. Safety`, is a heading.
    const lone = fields.length > 1 && cells.filter(isFilled).length === 1 && !text ? cells.find(isFilled) : undefined;
    if (lone && (id ? /\s|^\D*$/.test(id) : fields.includes('id')))
      return { ...item, id: undefined, kind: 'section', title: lone, text: '', notes: '', links: [], properties: {} };
    const isProse = NO.test(String(properties.normative)) || (titleIsHeading && title && !text);
    return isProse ? { ...item, kind: 'section' } : item;
  };
}

function itemsOf({ file, rows }: Table, header: Header, names: FieldNames, findings: Finding[]): Item[] {
  if (rows.length > IMPORT_LIMITS.items + header.index + 1)
    throw new ArqixError(`the table has more than ${IMPORT_LIMITS.items} rows; split it`, { file });
  const above = rows.slice(0, header.index).map(({ cells }) => `\`${oneLine(cells.join(' ')).slice(0, 60)}\``);
  if (above.length > 0) {
    const message = `left out what stands above the header: ${someOf(above)}`;
    findings.push({ ...raised('not-carried-over', { file, line: rows[0]?.line }, message), severity: 'notice' });
  }
  const read = isExport(header) ? exportedRows(header) : typedRows(header, names, file);
  const repeatsHeader = (cells: string[]): boolean =>
    header.cells.every((name, at) => name === oneLine(cells[at] ?? ''));
  return rows.slice(header.index + 1).flatMap(({ cells, line }) => {
    if (cells.slice(header.cells.length).some(isFilled)) {
      const message = `the row has ${cells.length} cells, and the header ${header.cells.length}; put quotes around a cell that holds the separator`;
      throw new ArqixError(message, { file, line });
    }
    if (repeatsHeader(cells)) return [];
    const item = read(cells, { file, line });
    if (/[\p{L}\p{N}]/u.test(item.title + item.text) || (item.id && (item.text || item.exported || /\d/.test(item.id))))
      return item;
    // A total, or a line of units.
    const message = `left out a row with no title or text: \`${oneLine(cells.join(' ')).slice(0, 200)}\``;
    findings.push(raised('not-carried-over', item.place, message));
    return [];
  });
}

/** A row is known by its id, or else by its wording. */
function giveKeys(items: Item[]): void {
  const seen = new Map<string, number>();
  for (const item of items) {
    const name = item.id ?? `${item.kind === 'section' ? 'SEC' : 'REQ'}-${shortHash(oneLine(item.title || item.text))}`;
    const count = (seen.get(name.toLowerCase()) ?? 0) + 1;
    if (count > 1 && item.id && item.exported)
      throw new ArqixError(`an earlier row has the id \`${item.id}\`; give a copied row an id of its own`, item.place);
    seen.set(name.toLowerCase(), count);
    item.key = count === 1 ? name : `${name}#${count}`;
  }
}

export function sourceOfTables(
  name: string,
  tables: [Table, Header][],
  names: FieldNames,
  findings: Finding[],
): Source {
  names.requireMapped(unique(tables.flatMap(([, { cells }]) => cells.filter(isFilled))), tables[0]?.[0].file ?? name);
  const sheets = tables.map(([table, header]) => itemsOf(table, header, names, findings));
  const items = sheets.flat();
  giveKeys(items);
  for (const sheet of sheets.filter(([first]) => !first?.exported)) {
    nestByLevel(sheet);
    spellDatesAlike(sheet, findings);
  }
  const nameless = items.filter(({ id, kind }) => id === undefined && kind !== 'section');
  if (nameless[0]) {
    const message = `${counted(nameless.length, 'row')} without an id got one from the wording, so a reworded row will count as new; add ids, or name their column with --map COLUMN=id`;
    findings.push(raised('id-replaced', nameless[0].place, message));
  }
  return { name, items, findings };
}
