import type { Corpus } from '../../core/corpus/corpus.js';
import type { GraphPart } from '../../core/graph/edges.js';
import { isStale, readRuns, stateOf } from '../loop/index.js';

/** Recorded loop runs. They are history, so they join queries and exports but not the trace graph. */
export function runsGraph(corpus: Corpus): GraphPart {
  const part: GraphPart = { nodes: [], edges: [] };
  for (const run of readRuns(corpus.config.root)) {
    const { id, dir: file, brief, candidates, spent, startedAt } = run;
    const stale = brief.requirements.some((requirement) => isStale(corpus, run, requirement));
    const attributes = {
      ending: stateOf(run) ?? '',
      iterations: candidates.length,
      units: spent.units,
      started: startedAt,
      stale,
    };
    part.nodes.push({ id, type: 'run', file, attributes });
    for (const requirement of brief.requirements) {
      const to = brief.kind === 'spec' ? `${brief.id}/${requirement.id}` : requirement.id;
      part.edges.push({ from: id, kind: 'targets', to, origin: 'plugin', file, line: 1, column: 1 });
    }
  }
  return part;
}
