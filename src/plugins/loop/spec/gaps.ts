import { groupBy, unique } from '../../../core/collections.js';
import { stableJson } from '../../../core/text/json.js';
import type { Problem } from './outline.js';
import type { Spec } from './spec.js';
import type { Vector } from './vectors.js';

/** Vectors that want different results for one input. */
export interface Conflict extends Problem {
  requirements: string[];
  tests: string[];
}

const listOf = (words: string[]): string => new Intl.ListFormat('en-GB').format(words);

/** `AT-2` for `AT-2 duplicates dropped`, where that tells it from the others. */
function idOf({ name }: Vector, all: readonly Vector[]): string {
  const idIn = (text: string): string | undefined => /^\p{L}+-?\d+(?:\.\d+)*(?=[\s:]|$)/u.exec(text)?.[0];
  const id = idIn(name);
  return id !== undefined && all.filter((other) => idIn(other.name) === id).length === 1 ? id : name;
}

export function conflictsOf({ vectors }: Pick<Spec, 'vectors'>): Conflict[] {
  return [...groupBy(vectors, ({ input }) => stableJson(input, 0)).values()]
    .filter((group) => unique(group.map(({ expected }) => stableJson(expected, 0))).length > 1)
    .map((group) => {
      const [requirements, tests] = [unique(group.flatMap(({ fr }) => fr)), group.map((one) => idOf(one, vectors))];
      const message = `${listOf(tests)} want different results for one input, so no code can meet ${listOf(requirements)}; a person must decide which holds`;
      return { requirements, tests, message, line: (group.at(-1) as Vector).line };
    });
}

export function untestedRequirements({ requirements, vectors }: Pick<Spec, 'requirements' | 'vectors'>): Problem[] {
  const tested = new Set(vectors.flatMap(({ fr }) => fr));
  return requirements
    .filter(({ id }) => !tested.has(id))
    .map(({ id, line }) => ({
      line,
      message: `${id} has no vector, so nothing can prove it; add one with "fr": "${id}"`,
    }));
}
