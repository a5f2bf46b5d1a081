import { groupBy, unique } from '../../../core/collections.js';
import type { Document } from '../../../core/corpus/document.js';
import { bodyStartOf } from '../../../core/frontmatter/block.js';
import { frontmatterText, setField } from '../../../core/frontmatter/edit.js';
import type { YamlValue } from '../../../core/frontmatter/yaml-tree.js';
import { lineEndOf, normalised } from '../../../core/text/lines.js';
import { isRequirement, type Part } from '../model.js';
import { bodyText, type Content, headOf, itemKindOf, splitBody, TERMS } from './content.js';
import type { Origin } from './origin.js';
import type { Placed } from './placement.js';

export interface Signature {
  owner: string;
  date: string;
  language: string;
}

function triplesOf({ links }: Content): YamlValue {
  return [...groupBy(links, ({ predicate }) => predicate)].map(([predicate, group]) => ({
    predicate,
    object: unique(group.map(({ object }) => object)),
  }));
}

export function newDocument({ id, slug, iri }: Placed, content: Content, origin: Origin, signature: Signature): string {
  const { owner, date, language } = signature;
  const frontmatter = frontmatterText({
    id,
    title: content.title,
    slug,
    iri,
    rdf: { type: [TERMS[content.kind].type] },
    triples: triplesOf(content),
    properties: content.properties,
    meta: {
      'lifecycle-status': content.status,
      owner,
      created: date,
      updated: date,
      lang: language,
      generated: 'false',
      import: origin as YamlValue,
    },
  });
  return frontmatter + bodyText(headOf(content), content);
}

/** Key by key, so that comments and empty keys stay, unless one has to go. */
function withProperties(text: string, document: Document, { properties }: Content): string {
  const old = document.table('properties');
  if (Object.keys(old).some((key) => old[key] !== null && !Object.hasOwn(properties, key)))
    return setField(text, ['properties'], properties);
  return Object.entries(properties)
    .filter(([key, value]) => JSON.stringify(old[key]) !== JSON.stringify(value))
    .reduce((draft, [key, value]) => setField(draft, ['properties', key], value), text);
}

function withBody(text: string, document: Document, content: Content, parts: Part[]): string {
  const start = bodyStartOf(text);
  const old = splitBody(normalised(text.slice(start)), itemKindOf(document));
  const keepsHead = isRequirement(content.kind)
    ? document.kind === 'requirement'
    : !parts.includes('title') && !parts.includes('kind');
  if (keepsHead && !parts.includes('text') && !parts.includes('notes')) return text;
  const body = bodyText((keepsHead && old.head) || headOf(content), content);
  return text.slice(0, start) + body.replaceAll('\n', lineEndOf(text));
}

/** Rewrites the given parts of a document to what `content` says, and no others. */
export function withParts(before: string, document: Document, content: Content, parts: Part[]): string {
  let text = withBody(before, document, content, parts);
  if (parts.includes('title')) text = setField(text, ['title'], content.title);
  if (parts.includes('status')) text = setField(text, ['meta', 'lifecycle-status'], content.status || null);
  if (parts.includes('links')) text = setField(text, ['triples'], triplesOf(content));
  if (parts.includes('properties')) text = withProperties(text, document, content);
  if (parts.includes('kind')) {
    const others = document.types.filter((type) => type !== TERMS[itemKindOf(document)].type);
    text = setField(text, ['rdf', 'type'], [TERMS[content.kind].type, ...others]);
  }
  return text;
}
