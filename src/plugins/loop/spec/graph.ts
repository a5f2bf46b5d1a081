import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Edge, GraphPart } from '../../../core/graph/edges.js';
import { specsOf } from './spec.js';

/** Specs, their requirements and their vectors. A holdout vector stays out, since the graph is served to agents. */
export function specGraph(corpus: Corpus): GraphPart {
  const part: GraphPart = { nodes: [], edges: [] };
  for (const { id, name, file, requirements, vectors } of specsOf(corpus)) {
    const link = (from: string, kind: string, to: string, line: number): Edge => ({
      from,
      kind,
      to,
      origin: 'plugin',
      file,
      line,
      column: 1,
    });
    if (!corpus.byId(id)) part.nodes.push({ id, type: 'spec', file, title: name });
    for (const requirement of requirements) {
      part.nodes.push({ id: `${id}/${requirement.id}`, type: 'spec-requirement', file, title: requirement.text });
      part.edges.push(link(id, 'has-requirement', `${id}/${requirement.id}`, requirement.line));
    }
    for (const vector of vectors.filter(({ holdout }) => !holdout)) {
      part.nodes.push({ id: `${id}/${vector.name}`, type: 'vector', file, title: vector.name });
      part.edges.push(...vector.fr.map((fr) => link(`${id}/${vector.name}`, 'verifies', `${id}/${fr}`, vector.line)));
    }
  }
  return part;
}
