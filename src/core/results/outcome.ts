/** Worst first. */
export const OUTCOMES = ['failed', 'not-run', 'skipped', 'passed'] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** For results of which any one may be the true one. None at all is `not-run`. */
export function worstOutcome(outcomes: readonly Outcome[]): Outcome {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? 'not-run';
}

/** For results that all bear on one thing: a failure decides, and else one pass is enough. */
export function overallOutcome(outcomes: readonly Outcome[]): Outcome {
  return (['failed', 'passed', 'skipped'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'not-run';
}
