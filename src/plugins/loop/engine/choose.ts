import type { LibraryRule } from './library.js';

/** All that the engine knows of an earlier candidate. It never sees an input or an expected value. */
export interface Trial {
  id: string;
  /** Left out if another provider made it. */
  rules?: string[];
  score: number;
  /** Requirements that have a failing vector. */
  failing: string[];
}

export interface Choice {
  rules: string[];
  summary: string;
}

export interface Situation {
  trials: readonly Trial[];
  /** The trial to go on from. */
  parent: string | null;
  /** Ids of the rules to start with. */
  preloaded: readonly string[];
}

/** The rules of the next candidate, or `undefined` when each has been tried. */
// arqix:implements REQ-LOOP-12
export function chooseRules(
  library: readonly LibraryRule[],
  { trials, parent, preloaded }: Situation,
): Choice | undefined {
  const own = trials.filter(({ rules }) => rules !== undefined);
  const last = own.find(({ id }) => id === parent) ?? own.at(-1);
  if (!last) {
    const rules = library.map(({ id }) => id).filter((id) => preloaded.includes(id));
    return { rules, summary: `Wrote the base code${rules.length > 0 ? ` with ${rules.join(', ')}` : ''}.` };
  }

  // A trial that made things worse is passed over, and so is the rule that it added.
  const before = own.slice(0, own.indexOf(last) + 1);
  const kept = before.reduce((best, trial) => (trial.score >= best.score ? trial : best));
  const used = new Set(own.flatMap(({ rules = [] }) => rules));
  const unused = library.filter(({ id }) => !used.has(id));
  const next = unused.find(({ fr }) => fr.some((id) => kept.failing.includes(id))) ?? unused[0];
  if (!next) return undefined;
  const dropped = (last.rules ?? []).filter((id) => !kept.rules?.includes(id));
  return {
    rules: [...(kept.rules ?? []), next.id],
    summary: `${dropped.length > 0 ? `Dropped ${dropped.join(', ')}, which made things worse. ` : ''}Added ${next.id}.`,
  };
}
