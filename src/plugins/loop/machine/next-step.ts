import { affords, exhaustedCap } from './budget.js';
import { endingOf } from './ending.js';
import { isGreen } from './results.js';
import type { Due, Run } from './run.js';

export type NextStep = Exclude<Due, 'outside' | 'approval' | 'verdict'> | 'review' | 'decide' | 'report' | 'finish';

function wantsReview(run: Run): boolean {
  const isDue = run.setup.rubric !== undefined && !run.review && isGreen(run.candidates.at(-1)?.judgement);
  return (
    isDue &&
    run.aborted === undefined &&
    run.blocked === undefined &&
    affords(run, run.setup.costs.analysis) &&
    !exhaustedCap(run)
  );
}

/** `undefined` when the run has ended, or waits for somebody. */
// arqix:implements REQ-LOOP-11
export function nextStep(run: Run): NextStep | undefined {
  const { phase, ending, due, spent, report } = run;
  if (phase === 'terminal') return undefined;
  if (ending) return spent.units > 0 && report === undefined ? 'report' : 'finish';
  if (wantsReview(run)) return 'review';
  if (endingOf(run)) return 'decide';
  return due === 'outside' || due === 'approval' || due === 'verdict' ? undefined : due;
}
