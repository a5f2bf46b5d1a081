import { DataFactory, type Literal, type NamedNode, type Quad } from 'n3';
import type { Corpus, PlacedMarker } from '../corpus/corpus.js';
import type { Document } from '../corpus/document.js';
import { folderOf, tidyPath } from '../files/paths.js';
import type { YamlValue } from '../frontmatter/yaml-tree.js';
import { by } from '../text/order.js';
import { type GraphPart, pluginGraph } from './edges.js';
import type { Namespaces } from './namespaces.js';
import { ontologyOf } from './ontology.js';
import { CLASSES } from './terms.js';

// The corpus as RDF. Every node has an IRI, so equal corpora give equal graphs. docs/queries.md lists the terms.

type Value = string | number | boolean | undefined;

/** YAML can spell half of a surrogate pair, and RDF cannot. */
const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, '\uFFFD');
const pathPart = (text: string): string => encodeURI(wellFormed(text)).replace(/[#?]/g, encodeURIComponent);

class GraphBuilder {
  /** By subject. An n3 store would index each triple three times, for lookups that nothing here makes. */
  private readonly triples = new Map<string, Quad[]>();
  private readonly nodes = new Map<string, NamedNode>();

  constructor(
    private readonly corpus: Corpus,
    private readonly namespaces: Namespaces,
  ) {}

  private node(name: string): NamedNode {
    const node = this.nodes.get(name) ?? DataFactory.namedNode(this.namespaces.expand(name));
    this.nodes.set(name, node);
    return node;
  }

  private literal(value: NonNullable<Value>): Literal {
    if (typeof value === 'string') return DataFactory.literal(wellFormed(value));
    const type = typeof value === 'boolean' ? 'boolean' : Number.isInteger(value) ? 'integer' : 'double';
    return DataFactory.literal(String(value), this.node(`xsd:${type}`));
  }

  private add(subject: string, predicate: string, object: NamedNode | Literal): void {
    const quad = DataFactory.quad(this.node(subject), this.node(predicate), object);
    const known = this.triples.get(quad.subject.value);
    if (known) known.push(quad);
    else this.triples.set(quad.subject.value, [quad]);
  }

  sorted(): Quad[] {
    const order = by<Quad>(
      ({ predicate }) => predicate.id,
      ({ object }) => object.id,
    );
    return [...this.triples]
      .sort(by(([subject]) => subject))
      .flatMap(([, quads]) => quads.sort(order).filter((quad, index) => !quad.equals(quads[index - 1] as Quad)));
  }

  private link(subject: string, predicate: string, object: string): void {
    this.add(subject, predicate, this.node(object));
  }

  private describe(subject: string, values: Record<string, Value | YamlValue>, prefix = 'prop'): void {
    for (const [key, listed] of Object.entries(values)) {
      for (const value of [listed].flat()) {
        if (value === undefined || value === '' || typeof value === 'object') continue;
        this.add(subject, `${prefix}:${key}`, this.literal(value));
      }
    }
  }

  /** With every class that it descends from, so that a query needs no reasoner. */
  private classify(subject: string, type: string): void {
    for (const ancestor of ontologyOf(this.corpus).closureOf(type)) this.link(subject, 'rdf:type', ancestor);
  }

  private nameOf(document: Document): string {
    return document.iri ?? (document.id ? `arqix:ids/${document.id}` : `arqix:files/${pathPart(document.file)}`);
  }

  private nameOfId(id: string): string {
    const document = this.corpus.byId(id);
    return document ? this.nameOf(document) : id.startsWith('arqix:') ? id : `arqix:ids/${pathPart(id)}`;
  }

  addOntology(): void {
    for (const [type, { parents }] of ontologyOf(this.corpus).classes)
      for (const parent of parents) if (parent !== type) this.link(type, 'rdfs:subClassOf', parent);
  }

  addDocument(document: Document): void {
    const { id, file, kind, facts, translationOf } = document;
    const subject = this.nameOf(document);
    const [title, statement] = [document.title ?? document.field('label'), facts.statement?.blocks.join(' ')];
    this.describe(subject, { id, title, kind, file, line: document.location.line, statement });
    this.describe(subject, document.table('meta'), 'meta');
    this.describe(subject, document.table('properties'), 'field');
    for (const type of document.types) this.classify(subject, type);
    if (kind === 'requirement' && !document.declaredRequirementKind)
      this.classify(subject, `${CLASSES}functional-requirement`);
    if (translationOf) this.link(subject, 'prop:translation-of', this.nameOfId(translationOf));
    for (const { predicate, object, derived } of document.triples) {
      // Claims themselves are the truth; `derived-triples` may lag behind them.
      if (object === null || derived) continue;
      if (/^[a-z][a-z\d+.-]*:\S/i.test(object)) this.link(subject, predicate, object);
      else this.add(subject, predicate, this.literal(object));
    }
    for (const { iri } of facts.references) this.link(subject, 'prop:references-artefact', iri);
    for (const { path } of facts.includes) {
      const included = this.corpus.documentAt(tidyPath(`./${folderOf(file)}/${path}`));
      if (included) this.link(subject, 'prop:includes', this.nameOf(included));
    }
    this.addClaims(document, subject);
  }

  private addClaims({ file, facts }: Document, madeIn: string): void {
    for (const { attributes, line } of facts.claims) {
      const { 'supported-by': source, confidence, anchor } = attributes;
      if (!source) continue;
      const claim = `arqix:claims/${pathPart(file)}/${line}`;
      this.link(madeIn, 'prop:supported-by', source);
      this.link(claim, 'rdf:type', 'class:claim');
      this.link(claim, 'prop:made-in', madeIn);
      this.link(claim, 'prop:cites', source);
      this.describe(claim, { file, line, confidence, anchor });
    }
  }

  addMarker({ file, line, verb, target, test, inactive }: PlacedMarker): void {
    const marker = `arqix:markers/${pathPart(file)}/${line}/${pathPart(target)}`;
    this.link(marker, 'rdf:type', 'class:marker');
    this.link(marker, `prop:${inactive ? 'plans' : verb}`, this.nameOfId(target));
    this.describe(marker, { file, line, test, inactive });
  }

  addPart({ nodes, edges }: GraphPart): void {
    for (const { id, type, file, title, attributes } of nodes) {
      const subject = this.nameOfId(id);
      this.classify(subject, CLASSES + type);
      this.describe(subject, { ...attributes, id, kind: type, file, title });
    }
    for (const { from, kind, to } of edges) this.link(this.nameOfId(from), `prop:${kind}`, this.nameOfId(to));
  }
}

/** Documents, claims, markers and what plugins add, sorted and distinct. n3 is slow to load, so import this module on use. */
export async function rdfGraph(corpus: Corpus, namespaces: Namespaces, ...parts: GraphPart[]): Promise<Quad[]> {
  const builder = new GraphBuilder(corpus, namespaces);
  builder.addOntology();
  for (const document of corpus.documents) builder.addDocument(document);
  for (const marker of corpus.markers) builder.addMarker(marker);
  for (const part of [await pluginGraph(corpus), ...parts]) builder.addPart(part);
  return builder.sorted();
}
