import { pluginGraph } from '../../../../core/graph/edges.js';
import { levelOf, levelsOf } from '../../../../core/graph/levels.js';
import type { Coverage } from '../../../../core/state/state.js';
import { by } from '../../../../core/text/order.js';
import type { Publishable } from '../../../assemble/index.js';
import { traceGraph } from '../../../trace/index.js';
import type { GraphData, GraphNode } from '../browser-data.js';
import { urlOf } from '../html.js';
import { inWords, kindName } from './names.js';
import type { Site } from './site.js';
import { codePage, traceOf } from './trace.js';

const LEVELS = new Map(
  Object.entries({
    persona: 0,
    workflow: 1,
    'user-story': 2,
    requirement: 4,
    code: 6,
    test: 6,
    vector: 6,
    spec: 3,
    'spec-requirement': 4,
  }),
);
/** Decisions and other documents stand between stories and requirements; what plugins add, below requirements. */
const [DOCUMENT_LEVEL, OTHER_LEVEL] = [3, 5];

function indexer<T>(): { items: T[]; indexOf(key: string, item: T): number } {
  const [items, indexes] = [[] as T[], new Map<string, number>()];
  const indexOf = (key: string, item: T): number => {
    if (!indexes.has(key)) indexes.set(key, items.push(item) - 1);
    return indexes.get(key) as number;
  };
  return { items, indexOf };
}

/** A story shows every level at once. Of those, one with enough links to fill a screen and no more. */
function startOf({ nodes, edges, kinds }: Omit<GraphData, 'start'>): number {
  const degrees = nodes.map(() => 0);
  for (const [from, to] of edges) for (const end of [from, to]) degrees[end] = (degrees[end] ?? 0) + 1;
  const isStory = (index: number): boolean => kinds[nodes[index]?.kind ?? 0]?.level === LEVELS.get('user-story');
  const misfit = (index: number): number => (degrees[index] ? Math.abs(degrees[index] - 12) : Number.MAX_SAFE_INTEGER);
  return [...nodes.keys()].sort(by((index) => Number(!isStory(index)), misfit))[0] ?? 0;
}

/** The graph of `trace scan`. With a site, only what it publishes, and with links to its pages. */
export async function graphData(
  { corpus, isHeldOut }: Omit<Publishable, 'rewritten'>,
  coverage: Coverage[],
  site?: Site,
): Promise<GraphData> {
  const graph = await traceGraph(corpus);
  const rows = new Map(coverage.map((row) => [row.requirement.id, row]));
  const added = new Map((await pluginGraph(corpus)).nodes.map((node) => [node.id, node]));
  const testFiles = new Set(corpus.markers.filter(({ verb }) => verb !== 'implements').map(({ file }) => file));
  const [kinds, properties] = [indexer<GraphData['kinds'][number]>(), indexer<string>()];
  const rungs = levelsOf(corpus).map(({ name }) => name);
  const nodes = graph.nodes.flatMap(({ id, type, file, unresolved }): GraphNode[] => {
    const document = corpus.byId(id);
    const entry = site?.byId(id) ?? site?.at(file ?? '');
    const page = entry?.page ?? (site && traceOf(site).markersByFile.has(id) ? codePage(id) : undefined);
    const isListed =
      added.has(id) && !site?.withholds(file ?? '') && (type !== 'work-package' || site?.missions.length);
    if (isHeldOut(file ?? '') || (site && page === undefined && !isListed)) return [];
    const kind =
      type === 'artefact' && !document ? (testFiles.has(id) ? 'test' : 'code') : (document && entry?.kind) || type;
    const rung = document ? rungs.indexOf(levelOf(document) ?? '') : -1;
    const label = rung < 0 ? kindName(kind) : `${inWords(rungs[rung] as string)} requirement`;
    const level =
      (LEVELS.get(kind) ?? (document ? DOCUMENT_LEVEL : OTHER_LEVEL)) + Math.max(0, rung) / (rungs.length + 1);
    return [
      {
        id,
        title: document ? (entry?.title ?? document.title) : added.get(id)?.title,
        kind: kinds.indexOf(rung < 0 ? kind : label, { label, level }),
        status: unresolved ? 'unresolved' : (rows.get(id)?.status ?? document?.status),
        state: rows.get(id)?.state,
        ...(page === undefined ? { file } : { url: urlOf(page) }),
      },
    ];
  });
  const indexes = new Map(nodes.map(({ id }, index) => [id, index]));
  const edges = indexer<GraphData['edges'][number]>();
  for (const { from, to, kind } of graph.edges) {
    const [source, target] = [indexes.get(from), indexes.get(to)];
    if (source === undefined || target === undefined) continue;
    edges.indexOf(`${source} ${target} ${kind}`, [source, target, properties.indexOf(kind, kind)]);
  }
  const data = { kinds: kinds.items, properties: properties.items, nodes, edges: edges.items };
  return { ...data, start: startOf(data) };
}
