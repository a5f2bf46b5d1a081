import type { Lesson } from '../record/events.js';
import { failuresIn, keyOf } from './results.js';
import { type Candidate, candidateOf, judgementOf, type Run } from './run.js';

/** The candidate and those that it was built on, oldest first. */
function lineage(run: Run, candidate: Candidate | undefined): Candidate[] {
  return candidate ? [...lineage(run, candidateOf(run, candidate.parent)), candidate] : [];
}

/** What a candidate changed, and the version that differs from it by just that. */
function stepOf(run: Run, { rules, files, parent }: Candidate): { rule: string; from: string | null } | undefined {
  if (!rules) return { rule: `edit:${files.join('+')}`, from: parent };
  const before = run.candidates.find((other) => other.rules?.join() === rules.slice(0, -1).join());
  const rule = rules.at(-1);
  // A preloaded rule comes with the base code, so no test can be put down to it.
  return before && rule && run.candidates.at(-1)?.rules?.includes(rule) ? { rule, from: before.id } : undefined;
}

/** The changes that are in a green result, with the tests that each turned from red to green. */
export function lessonsOf(run: Run): Lesson[] {
  if (run.ending?.state !== 'Succeeded') return [];
  const lessons = lineage(run, run.candidates.at(-1)).flatMap((candidate) => {
    const step = stepOf(run, candidate);
    if (!step) return [];
    const stillRed = new Set(failuresIn(candidate.judgement).map(keyOf));
    const turned = failuresIn(judgementOf(run, step.from)).filter(
      (result) => result.role === 'target' && !stillRed.has(keyOf(result)),
    );
    return turned.length > 0
      ? { rule: step.rule, spec: run.brief.id, tests: turned.map(({ name }) => name), iteration: candidate.iteration }
      : [];
  });
  return lessons.filter(({ rule }, index) => lessons.findLastIndex((lesson) => lesson.rule === rule) === index);
}
