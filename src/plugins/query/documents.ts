import { kindNamed } from '../../core/config/kinds.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { catalogKindOf, type Document, hasId } from '../../core/corpus/document.js';
import { ArqixError } from '../../core/errors.js';
import { ontologyOf } from '../../core/graph/ontology.js';
import { CLASSES, PROPERTIES } from '../../core/graph/terms.js';
import { didYouMean } from '../../core/text/suggest.js';

interface Link {
  predicate: string;
  object: string;
}

export interface DocumentFilter {
  kind?: string;
  lifecycle?: string;
  /** A predicate without a prefix is one of arqix. An object is an IRI or an id, and may end in `*`. */
  edges?: Link[];
}

export interface DocumentMatch {
  id: string;
  kind: string;
  file: string;
  title: string | null;
  lang: string | null;
  lifecycle: string | null;
  /** Only those that matched. */
  edges: Link[];
}

function linksOf({ triples, facts }: Document): Link[] {
  const links = [
    ...triples,
    ...facts.references.map(({ iri }) => ({ predicate: `${PROPERTIES}references-artefact`, object: iri })),
    ...facts.claims.map(({ attributes }) => ({
      predicate: `${PROPERTIES}supported-by`,
      object: attributes['supported-by'],
    })),
  ].flatMap(({ predicate, object }) => (object ? { predicate, object } : []));
  return [...new Map(links.map((link) => [`${link.predicate} ${link.object}`, link])).values()];
}

function linkTest(corpus: Corpus, wanted: Link): (link: Link) => boolean {
  const predicate = wanted.predicate.includes(':') ? wanted.predicate : PROPERTIES + wanted.predicate;
  const used = corpus.documents.flatMap(({ triples }) => triples.map((triple) => triple.predicate));
  const known = new Set([...ontologyOf(corpus).properties.keys(), ...used]);
  if (predicate.startsWith(PROPERTIES) && !known.has(predicate)) {
    const names = [...known].map((name) => name.replace(PROPERTIES, ''));
    throw new ArqixError(
      `no property is called \`${wanted.predicate}\`${didYouMean(wanted.predicate, names, 'check the name')}`,
    );
  }
  const fits = (name?: string): boolean =>
    wanted.object.endsWith('*') ? name?.startsWith(wanted.object.slice(0, -1)) === true : name === wanted.object;
  return (link) => link.predicate === predicate && (fits(link.object) || fits(corpus.byIri(link.object)?.id));
}

/** A kind is named as `doc list` shows it, as `doc new` takes it, or by a class. */
function kindTest(corpus: Corpus, name: string): (document: Document) => boolean {
  const ontology = ontologyOf(corpus);
  const configured = kindNamed(corpus.config.kinds, name);
  const known = new Set([
    ...corpus.documents.map(({ kind }) => kind),
    ...[...ontology.classes.keys()].map((type) => type.replace(CLASSES, '')),
    'document',
  ]);
  if (known.has(name)) return ({ kind, types }) => kind === name || ontology.fits(types, [CLASSES + name]);
  if (!configured)
    throw new ArqixError(`no kind is called \`${name}\`${didYouMean(name, known, 'see `arqix doc list`')}`);
  return ({ kind, home }) => (home ? home === configured : kind === catalogKindOf(configured.class));
}

// arqix:implements REQ-QUERY-01
/** The documents that pass every filter, in order of path. */
export function queryDocuments(corpus: Corpus, { kind, lifecycle, edges = [] }: DocumentFilter): DocumentMatch[] {
  const isOfKind = kind === undefined ? () => true : kindTest(corpus, kind);
  const tests = edges.map((edge) => linkTest(corpus, edge));
  return corpus.documents.filter(hasId).flatMap((document) => {
    if (!isOfKind(document) || (lifecycle !== undefined && document.status !== lifecycle)) return [];
    const links = linksOf(document);
    if (!tests.every((test) => links.some(test))) return [];
    return {
      id: document.id,
      kind: document.kind,
      file: document.file,
      title: document.title ?? null,
      lang: document.meta('lang') ?? null,
      lifecycle: document.status ?? null,
      edges: links.filter((link) => tests.some((test) => test(link))),
    };
  });
}
