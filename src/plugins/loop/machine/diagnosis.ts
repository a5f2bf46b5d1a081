import { unique } from '../../../core/collections.js';
import { namesOf } from './ending.js';
import { failuresIn, keyOf } from './results.js';
import { candidateOf, type Diagnosis, judgementOf, type Run } from './run.js';

/** What the results alone say about a red version. `null` is the baseline. */
export function diagnose(run: Run, id: string | null): Diagnosis {
  const judgement = judgementOf(run, id);
  const red = failuresIn(judgement);
  if (judgement?.broken)
    return { mode: 'environmental', hypothesis: `The tests gave no results: ${judgement.broken}.` };
  const flaky = red.filter(({ status }) => status === 'flaky');
  if (flaky.length > 0)
    return { mode: 'flaky', hypothesis: `The change made ${namesOf(flaky)} depend on time, order or chance.` };

  const redBefore = new Set(failuresIn(judgementOf(run, candidateOf(run, id)?.parent ?? null)).map(keyOf));
  const broken = red.filter((result) => !redBefore.has(keyOf(result)));
  if (broken.length > 0) return { mode: 'regression', hypothesis: `The last change broke ${namesOf(broken)}.` };
  const unmet = unique(red.flatMap(({ requirements }) => requirements));
  return {
    mode: 'deterministic-fail',
    hypothesis: `${unmet.length > 0 ? `The code does not yet meet ${unmet.join(', ')}. ` : ''}Red: ${namesOf(red)}.`,
  };
}
