import type { Corpus } from '../../core/corpus/corpus.js';
import { type Identified, storyNumbering } from '../../core/corpus/document.js';
import { type Edge, edgesOf, pluginGraph } from '../../core/graph/edges.js';
import { by, sortedUnique } from '../../core/text/order.js';
import { storiesOf } from './coverage.js';

export interface GraphNode {
  id: string;
  type: string;
  file?: string;
  unresolved?: true;
  kind?: string;
  kind_declared?: boolean;
  story?: string | null;
}

function documentNode(corpus: Corpus, document: Identified): GraphNode {
  const node = { id: document.id, type: document.kind, file: document.file };
  if (document.kind !== 'requirement') return node;
  const story = storiesOf(corpus, document)[0] ?? null;
  return {
    ...node,
    kind: document.requirementKind,
    kind_declared: document.declaredRequirementKind !== undefined,
    story,
  };
}

/** Nodes: documents, what plugins add, unresolved targets, then files with markers. */
export async function traceGraph(corpus: Corpus): Promise<{ nodes: GraphNode[]; edges: Edge[] }> {
  const added = await pluginGraph(corpus);
  const edges = [...edgesOf(corpus), ...added.edges].sort(
    by(
      ({ from }) => from,
      ({ line }) => line,
      ({ to }) => to,
      ({ kind }) => kind,
    ),
  );
  const known: GraphNode[] = [
    ...sortedUnique(corpus.allIds()).map((id) => documentNode(corpus, corpus.byId(id) as Identified)),
    ...added.nodes.filter(({ id }) => !corpus.byId(id)).map(({ id, type, file }) => ({ id, type, file })),
  ];
  const ids = new Set(known.map(({ id }) => id));
  const unresolved = sortedUnique(edges.map(({ to }) => to).filter((id) => !ids.has(id)));
  const artefacts = sortedUnique(corpus.markers.map(({ file }) => file));
  return {
    nodes: [
      ...known,
      ...unresolved.map(
        (id): GraphNode => ({ id, type: storyNumbering(id) ? 'requirement' : 'unknown', unresolved: true }),
      ),
      ...artefacts.map((file) => ({ id: file, type: 'artefact', file })),
    ],
    edges,
  };
}
