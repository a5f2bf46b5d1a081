import { unique } from '../../../../core/collections.js';
import { ArqixError } from '../../../../core/errors.js';
import type { Finding } from '../../../../core/findings/finding.js';
import { counted } from '../../../../core/text/lines.js';
import { slugOf } from '../../../../core/text/slug.js';
import { shortHash } from '../../documents/content.js';
import { itemOfRow, ownColumn, withoutGuard } from '../../exported-row.js';
import { IMPORT_LIMITS } from '../../limits.js';
import { oneLine } from '../../markdown.js';
import { type Item, kindFor, type Place, propertiesOf, type Source, statusFor } from '../../model.js';
import { raised, someOf } from '../../rules.js';
import { bareName, type FieldNames } from '../fields.js';
import { nestByDepth, nestByLevel, nestByParent } from '../outline.js';
import { cellMarkdown } from './cell-text.js';
import { spellDatesAlike } from './dates.js';
import { fieldsOf, type Header, isExport, isFilled, type Table, type TableRow } from './header.js';
import { namesRolesOrTitles, typedLinks } from './link-cells.js';
import { withMergesResolved } from './merged-rows.js';

type RowReader = (cells: string[], place: Place) => Item;

const NO = /^(false|no|0)$/i;
const YES = /^(true|yes|1)$/i;
const TYPE_COLUMN = /^(kind|((object|requirement|artifact|issue|(work-?)?item)-?)?type)$/;

function exportedRows(header: Header): RowReader {
  const columns = header.cells.map((name, index) => ownColumn(name) ?? (withoutGuard(name) || `column-${index + 1}`));
  return (cells, place) =>
    itemOfRow(new Map(columns.map((name, index) => [name, withoutGuard(cells[index] ?? '')])), '', place);
}

function typedRows(header: Header, names: FieldNames, file: string): RowReader {
  const fields = fieldsOf(header, names, file);
  const keys = header.cells.map((name, index) => slugOf(name) || `column-${index + 1}`);
  const titleIsHeading = bareName(header.cells[fields.indexOf('title')] ?? '').endsWith('heading');
  const typeKeys = keys.filter((key) => TYPE_COLUMN.test(key));
  return (cells, place) => {
    const cell = (index: number): string => cells[index]?.trim().normalize() ?? '';
    const [id, title, text] = (['id', 'title', 'text'] as const).map((field) => cell(fields.indexOf(field)));
    const holdsLinks = (index: number): boolean => fields[index] === 'links' || fields[index] === 'parent';
    const isKept = (index: number): boolean =>
      fields[index] === 'property' || (holdsLinks(index) && namesRolesOrTitles(cell(index)));
    const properties = propertiesOf(keys.map((key, index) => [key, isKept(index) ? cell(index) : '']));
    const links = keys.flatMap((key, index) =>
      holdsLinks(index) ? typedLinks(cell(index), key === 'depends-on' ? key : undefined) : [],
    );
    const kinds = typeKeys.map((key) => kindFor(String(properties[key] ?? '')));
    const item: Item = {
      key: '',
      id: id || undefined,
      kind: kinds.find((kind) => kind !== 'functional') ?? 'functional',
      title,
      text: cellMarkdown(text || (fields.includes('text') ? '' : (title as string))),
      notes: cellMarkdown(cell(fields.indexOf('notes'))),
      status: NO.test(String(properties.active)) ? 'retired' : statusFor(properties.status ?? properties.state),
      links,
      properties,
      place,
    };
    // A line of its own between the rows, such as `2. Safety`, is a heading.
    const lone = fields.length > 1 && cells.filter(isFilled).length === 1 && !text ? cells.find(isFilled) : undefined;
    if (lone && (id ? /\s|^\D*$/.test(id) : fields.includes('id')))
      return { ...item, id: undefined, kind: 'section', title: lone, text: '', notes: '', links: [], properties: {} };
    const isProse =
      NO.test(String(properties.normative)) ||
      YES.test(String(properties.isheading)) ||
      (titleIsHeading && title && !text);
    if (!isProse && item.kind !== 'section') return item;
    return { ...item, kind: 'section', text: text && text !== title ? item.text : '' };
  };
}

/** DOORS Next ends its table with a row `METADATA`, and a description of its own types. */
function withoutTrailer(rows: TableRow[], file: string, findings: Finding[]): TableRow[] {
  const end = rows.findIndex(({ cells }) => cells[0] === 'METADATA' && !cells.slice(1).some(isFilled));
  if (end < 0) return rows;
  const message = "left out the exporting tool's own data, from `METADATA` on";
  findings.push({ ...raised('not-carried-over', { file, line: rows[end]?.line }, message), severity: 'notice' });
  return rows.slice(0, end);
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
  const below = withMergesResolved(rows.slice(header.index + 1), header, names);
  const isFromDoorsNext = header.cells.some((name) => bareName(name) === 'artifacttype');
  return (isFromDoorsNext ? withoutTrailer(below, file, findings) : below).flatMap(({ cells, line }) => {
    if (cells.slice(header.cells.length).some(isFilled)) {
      const message = `the row has ${cells.length} cells, and the header ${header.cells.length}; put quotes around a cell that holds the separator`;
      throw new ArqixError(message, { file, line });
    }
    if (repeatsHeader(cells)) return [];
    const item = read(cells, { file, line });
    item.id = item.id?.replace(/^~~(.+)~~$/, '$1');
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

/** Jira names a parent by its number rather than its key. */
function followIssueNumbers(items: Item[]): void {
  const keys = new Map(items.map(({ key, properties }) => [properties['issue-id'], key]));
  for (const link of items.flatMap(({ links }) => links)) link.target = keys.get(link.target) ?? link.target;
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
    nestByParent(sheet);
    nestByLevel(sheet);
    nestByDepth(sheet);
    followIssueNumbers(sheet);
    spellDatesAlike(sheet, findings);
  }
  const nameless = items.filter(({ id, kind }) => id === undefined && kind !== 'section');
  if (nameless[0]) {
    const message = `${counted(nameless.length, 'row')} without an id got one from the wording, so a reworded row will count as new; add ids, or name their column with --map COLUMN=id`;
    findings.push(raised('id-replaced', nameless[0].place, message));
  }
  return { name, items, findings };
}
