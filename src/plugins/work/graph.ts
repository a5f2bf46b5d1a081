import type { Corpus } from '../../core/corpus/corpus.js';
import type { Edge, GraphPart } from '../../core/graph/edges.js';
import { missionsOf } from './read/mission.js';

/** Each package is a node `MISSION/WP01`. */
export function missionGraph(corpus: Corpus): GraphPart {
  const graph: GraphPart = { nodes: [], edges: [] };
  for (const { slug, packages } of missionsOf(corpus)) {
    for (const { id: wp, file, title, lane, dependencies, requirements, lineOf } of packages) {
      const id = `${slug}/${wp}`;
      const edge = (kind: string, key: string, to: string): Edge => {
        return { from: id, kind, to, origin: 'plugin', file, line: lineOf(key), column: 1 };
      };
      graph.nodes.push({ id, type: 'work-package', file, title, attributes: { mission: slug, lane } });
      graph.edges.push(
        ...dependencies.map((other) => edge('depends-on', 'dependencies', `${slug}/${other}`)),
        ...requirements.filter((to) => corpus.byId(to)).map((to) => edge('delivers', 'requirement_refs', to)),
      );
    }
  }
  return graph;
}
