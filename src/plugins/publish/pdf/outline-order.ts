import { coverageWithoutResults } from '../../../core/state/state.js';
import { by } from '../../../core/text/order.js';
import type { Publishable } from '../../assemble/index.js';
import { Site } from '../site/model/site.js';
import { volumesOf } from '../site/model/specification.js';
import type { Member } from './volumes.js';

/** By file: its place in the specification as the site tells it, and the files above it there. */
type Places = Map<string, { index: number; above: string[] }>;

export function outlinePlaces(publishable: Publishable, language: string): Places {
  const coverage = coverageWithoutResults(publishable.corpus);
  const site = new Site({
    ...publishable,
    language,
    coverage,
    results: undefined,
    rewordings: new Map(),
    runs: [],
    missions: [],
    specFiles: [],
    faults: { documents: [], reports: [], runs: [], missions: new Map() },
  });
  const places: Places = new Map();
  const place = (file: string, above: string[]): void => {
    if (!places.has(file)) places.set(file, { index: places.size, above });
  };
  for (const { workflow, parts } of volumesOf(site)) {
    const top = workflow ? [workflow.document.file] : [];
    if (workflow) place(workflow.document.file, []);
    const open: string[] = [];
    for (const part of parts) {
      if (part.type !== 'document') continue;
      const { file, item } = part.entry.document;
      open.splice(part.depth, open.length, file);
      if (!part.repeats) place(file, item ? [] : [...top, ...open.slice(0, -1)]);
    }
  }
  return places;
}

/** The specification stands in one piece, where its first page would. Other pages keep their order. */
export function inOutlineOrder(members: Member[], places: Places): Member[] {
  const files = new Set(members.map(({ document }) => document.file));
  const isPlaced = ({ document }: Member): boolean => places.has(document.file);
  const placed = members
    .filter(isPlaced)
    .sort(by(({ document }) => places.get(document.file)?.index))
    .map((member) => ({
      ...member,
      depth: places.get(member.document.file)?.above.filter((file) => files.has(file)).length,
    }));
  const others = members.filter((member) => !isPlaced(member));
  const start = Math.max(0, members.findIndex(isPlaced));
  return [...others.slice(0, start), ...placed, ...others.slice(start)];
}
