import type { Store } from 'n3';
import { memoized } from '../../core/collections.js';
import type { Config } from '../../core/config/config.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { Namespaces } from '../../core/graph/namespaces.js';
import { graphSettings } from './settings.js';

export function namespacesOf(config: Config): Namespaces {
  const { 'base-iri': base, prefixes } = config.get(graphSettings);
  return new Namespaces(base, prefixes);
}

export const graphOf: (corpus: Corpus) => Promise<Store> = memoized(async (corpus: Corpus) => {
  const { rdfGraph } = await import('../../core/graph/rdf.js');
  return rdfGraph(corpus, namespacesOf(corpus.config));
});
