/** Terms have the same IRI in every repository, so that graphs can be merged. Documents lie below the base IRI. */
export const VOCABULARY = 'urn:arqix:';

const SHARED_TERM = /^(classes|properties|individuals|meta|fields)\//;

const STANDARD_PREFIXES = {
  class: `${VOCABULARY}classes/`,
  prop: `${VOCABULARY}properties/`,
  meta: `${VOCABULARY}meta/`,
  field: `${VOCABULARY}fields/`,
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  dcterms: 'http://purl.org/dc/terms/',
  prov: 'http://www.w3.org/ns/prov#',
};

const NOT_IN_AN_IRI = /[\p{Cc}\p{Z}\p{Co}\uFFF0-\uFFFF<>"{}|\\^`[\]]|%(?![\da-f]{2})|(?<=#.*)#/giu;

/** Turns names as documents write them, such as `arqix:classes/adr`, into full IRIs and back. */
export class Namespaces {
  readonly prefixes: Record<string, string>;

  constructor(
    private readonly base: string,
    private readonly own: Record<string, string>,
  ) {
    this.prefixes = { ...own, ...STANDARD_PREFIXES, arqix: base };
  }

  /** A name with an unknown prefix is an IRI already. One without any prefix lies below the base. */
  expand(name: string): string {
    const [, prefix = 'arqix', local = ''] = /^(?:([a-z][a-z\d+.-]*):)?(.*)$/is.exec(name) ?? [];
    const known = Object.hasOwn(this.prefixes, prefix) ? this.prefixes[prefix] : undefined;
    const namespace = prefix === 'arqix' && SHARED_TERM.test(local) ? VOCABULARY : (known ?? `${prefix}:`);
    return (namespace + local).replace(NOT_IN_AN_IRI, encodeURIComponent);
  }

  /** The name as a document would write it. */
  shorten(iri: string): string {
    const prefixes = [
      ['arqix', this.base],
      ['arqix', VOCABULARY],
      ...Object.entries({ ...STANDARD_PREFIXES, ...this.own }),
    ];
    const [prefix, namespace = ''] = prefixes.find(([, start = '']) => iri.startsWith(start)) ?? [];
    return prefix === undefined ? iri : `${prefix}:${iri.slice(namespace.length)}`;
  }
}
