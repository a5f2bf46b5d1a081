import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Quad } from 'n3';
import { memoized } from '../../core/collections.js';
import type { Config } from '../../core/config/config.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { Namespaces } from '../../core/graph/namespaces.js';
import { graphSettings } from './settings.js';

export function namespacesOf(config: Config): Namespaces {
  const { 'base-iri': base, prefixes } = config.get(graphSettings);
  return new Namespaces(base, prefixes);
}

export const graphOf: (corpus: Corpus) => Promise<Quad[]> = memoized(async (corpus: Corpus) => {
  const { rdfGraph } = await import('../../core/graph/rdf.js');
  // The loop is a large plugin, and most repositories have no runs.
  const runs = existsSync(join(corpus.config.root, '.arqix/runs'))
    ? [(await import('./runs.js')).runsGraph(corpus)]
    : [];
  return rdfGraph(corpus, namespacesOf(corpus.config), ...runs);
});
