import { groupBy, unique } from '../../../core/collections.js';
import { sha256 } from '../../../core/files/read.js';
import { isIsoDate } from '../../../core/text/dates.js';
import { linksCell } from '../exported-row.js';
import type { Link } from '../model.js';
import { MARKDOWN_SOURCE, markdownToXhtml, OWN_ID, REQIF_NAMES, xmlSafe } from './reqif-terms.js';
import type { Export, Exported } from './rows.js';

const NAMESPACES = {
  xmlns: 'http://www.omg.org/spec/ReqIF/20110401/reqif.xsd',
  'xmlns:xhtml': 'http://www.w3.org/1999/xhtml',
};
const CHAPTER_NAME = 'ReqIF.ChapterName';
/** XML readers refuse deep nesting. The relations still hold a longer chain. */
const DEEPEST_OUTLINE = 50;
const UNDATED = '2000-01-01';

function escaped(text: string): string {
  return xmlSafe(text).replace(/[&<>"\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** `children` are XML already. */
function tag(name: string, attributes: Record<string, string>, children: string[] | string = []): string {
  const opening = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(value)}"`)].join(' ');
  if (children.length === 0) return `<${opening}/>`;
  return `<${opening}>${typeof children === 'string' ? children : `\n${children.join('\n')}\n`}</${name}>`;
}

/** An XML name that is the same in every export, so that the receiving tool updates its objects. */
const identifierOf = (...names: string[]): string => `_${sha256(JSON.stringify(names)).slice(0, 32)}`;

const reference = (holder: string, kind: string, identifier: string): string =>
  tag(holder, {}, tag(`${kind}-REF`, {}, identifier));

function dateOf({ document }: Exported): string {
  const date = document.meta('updated') ?? '';
  return isIsoDate(date) ? date : UNDATED;
}

class ReqifWriter {
  private readonly date: string;
  private readonly attributes: string[];
  private readonly byId: Map<string, Exported>;

  constructor(private readonly exported: Export) {
    this.date = exported.entries.map(dateOf).sort().at(-1) ?? UNDATED;
    this.attributes = [
      ...exported.columns.map((column) => new Map(Object.entries(REQIF_NAMES)).get(column) ?? column),
      CHAPTER_NAME,
      MARKDOWN_SOURCE,
      OWN_ID,
    ];
    this.byId = new Map(exported.entries.map((entry) => [entry.document.id, entry]));
  }

  private identity(names: string[], longName?: string, date = this.date): Record<string, string> {
    return {
      IDENTIFIER: identifierOf(...names),
      'LAST-CHANGE': `${date}T00:00:00Z`,
      ...(longName && { 'LONG-NAME': longName }),
    };
  }

  /** A link that leaves the export cannot be a relation, so it stays in the attribute `links`. */
  private relationsOf({ links }: Exported): Link[] {
    return [
      ...new Map(links.filter(({ target }) => this.byId.has(target)).map((link) => [linksCell([link]), link])).values(),
    ];
  }

  private types(): string[] {
    const definitions = this.attributes.map((name) => {
      const kind = name === REQIF_NAMES.text ? 'XHTML' : 'STRING';
      const datatype = reference('TYPE', `DATATYPE-DEFINITION-${kind}`, identifierOf('datatype', kind));
      return tag(`ATTRIBUTE-DEFINITION-${kind}`, this.identity(['attribute', name], name), datatype);
    });
    const relations = unique(
      this.exported.entries.flatMap((entry) => this.relationsOf(entry).map(({ property }) => property)),
    );
    return [
      tag('SPEC-OBJECT-TYPE', this.identity(['object type'], 'Requirement'), [tag('SPEC-ATTRIBUTES', {}, definitions)]),
      ...relations.map((name) => tag('SPEC-RELATION-TYPE', this.identity(['relation type', name], name))),
      tag('SPECIFICATION-TYPE', this.identity(['specification type'], 'Specification')),
    ];
  }

  private object(entry: Exported): string {
    const { document, content, links, row } = entry;
    const cells = new Map([
      ...row,
      ...Object.entries(REQIF_NAMES).map(([column, name]) => [name, row.get(column) ?? ''] as const),
      ['links', linksCell(links.filter(({ target }) => !this.byId.has(target)))],
      [MARKDOWN_SOURCE, content.text],
      [OWN_ID, document.id],
      [CHAPTER_NAME, content.kind === 'section' ? content.title : ''],
    ]);
    const values = this.attributes.flatMap((name) => {
      const [cell, definition] = [cells.get(name), identifierOf('attribute', name)];
      if (cell === undefined || (cell === '' && name === CHAPTER_NAME)) return [];
      if (name !== REQIF_NAMES.text)
        return tag(
          'ATTRIBUTE-VALUE-STRING',
          { 'THE-VALUE': cell },
          reference('DEFINITION', 'ATTRIBUTE-DEFINITION-STRING', definition),
        );
      const value = tag('THE-VALUE', {}, markdownToXhtml(cell));
      return tag('ATTRIBUTE-VALUE-XHTML', {}, [
        reference('DEFINITION', 'ATTRIBUTE-DEFINITION-XHTML', definition),
        value,
      ]);
    });
    const type = reference('TYPE', 'SPEC-OBJECT-TYPE', identifierOf('object type'));
    return tag('SPEC-OBJECT', this.identity(['object', document.id], undefined, dateOf(entry)), [
      type,
      tag('VALUES', {}, values),
    ]);
  }

  private relation({ document: { id } }: Exported, { property, target }: Link): string {
    return tag('SPEC-RELATION', this.identity(['relation', id, property, target]), [
      reference('TYPE', 'SPEC-RELATION-TYPE', identifierOf('relation type', property)),
      reference('SOURCE', 'SPEC-OBJECT', identifierOf('object', id)),
      reference('TARGET', 'SPEC-OBJECT', identifierOf('object', target)),
    ]);
  }

  /** Each entry once, under what it is part of. Entries that are part of each other, or lie too deep, start at the top. */
  private outline(): string[] {
    const { entries } = this.exported;
    const parts = groupBy(
      entries,
      (entry) => this.relationsOf(entry).find(({ property }) => property === 'is-part-of')?.target,
    );
    const placed = new Set<Exported>();
    const nodes = (members: Exported[], depth: number): string[] =>
      members.flatMap((entry) => {
        if (placed.has(entry)) return [];
        placed.add(entry);
        const { id } = entry.document;
        const children = depth < DEEPEST_OUTLINE ? nodes(parts.get(id) ?? [], depth + 1) : [];
        const object = reference('OBJECT', 'SPEC-OBJECT', identifierOf('object', id));
        return tag('SPEC-HIERARCHY', this.identity(['node', id]), [
          object,
          ...(children.length > 0 ? [tag('CHILDREN', {}, children)] : []),
        ]);
      });
    return nodes([...(parts.get(undefined) ?? []), ...entries], 1);
  }

  write(): string {
    const { entries } = this.exported;
    const longest = entries.reduce(
      (most, { row }) => Math.max(most, ...[...row.values()].map(({ length }) => length)),
      32_000,
    );
    const header = Object.entries({
      'CREATION-TIME': `${this.date}T00:00:00Z`,
      'REQ-IF-TOOL-ID': 'arqix',
      'REQ-IF-VERSION': '1.0',
      'SOURCE-TOOL-ID': 'arqix',
      TITLE: 'Requirements',
    }).map(([name, text]) => tag(name, {}, text));
    const content = [
      tag('DATATYPES', {}, [
        tag('DATATYPE-DEFINITION-STRING', {
          ...this.identity(['datatype', 'STRING'], 'String'),
          'MAX-LENGTH': String(longest),
        }),
        tag('DATATYPE-DEFINITION-XHTML', this.identity(['datatype', 'XHTML'], 'XHTML')),
      ]),
      tag('SPEC-TYPES', {}, this.types()),
      tag(
        'SPEC-OBJECTS',
        {},
        entries.map((entry) => this.object(entry)),
      ),
      tag(
        'SPEC-RELATIONS',
        {},
        entries.flatMap((entry) => this.relationsOf(entry).map((link) => this.relation(entry, link))),
      ),
      tag('SPECIFICATIONS', {}, [
        tag('SPECIFICATION', this.identity(['specification'], 'Requirements'), [
          reference('TYPE', 'SPECIFICATION-TYPE', identifierOf('specification type')),
          tag('CHILDREN', {}, this.outline()),
        ]),
      ]),
    ];
    const root = tag('REQ-IF', NAMESPACES, [
      tag('THE-HEADER', {}, [tag('REQ-IF-HEADER', { IDENTIFIER: identifierOf('header') }, header)]),
      tag('CORE-CONTENT', {}, [tag('REQ-IF-CONTENT', {}, content)]),
    ]);
    return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
  }
}

/** Its times are the documents' own dates, so the same repository gives the same bytes. */
export function reqifOf(exported: Export): string {
  return new ReqifWriter(exported).write();
}
