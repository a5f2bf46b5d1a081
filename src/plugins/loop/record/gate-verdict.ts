import { type Evidence, namesOf, verdictOf } from '../machine/ending.js';
import { failuresIn, isGreen, keyOf } from '../machine/results.js';
import type { CheckResult } from './events.js';

export interface GateVerdict {
  /** An ending, or `NotReady`. */
  verdict: string;
  reason: string;
  passed_visible: boolean;
  passed_holdout: boolean;
  false_completion: boolean;
  visible: object[];
  holdout: object[];
}

function row(result: CheckResult): object {
  const { status, requirements, message, exitCode } = result;
  return {
    id: keyOf(result),
    passed: status === 'passed',
    returncode: exitCode ?? Number(status !== 'passed'),
    status,
    requirements,
    message,
  };
}

/** The holdout gate's output, as the loop contract has it. */
export function gateVerdict(evidence: Evidence): GateVerdict {
  const { visible, holdout = [] } = evidence;
  const ending = verdictOf(evidence);
  const red = failuresIn(visible);
  return {
    verdict: ending?.state ?? 'NotReady',
    reason:
      ending?.reason ??
      (red.length > 0 ? `still red: ${namesOf(red)}` : 'a verdict needs visible checks and held-out ones'),
    passed_visible: isGreen(visible),
    passed_holdout: isGreen({ results: holdout }),
    false_completion: ending?.falseCompletion ?? false,
    visible: (visible?.results ?? []).map(row),
    holdout: holdout.map(row),
  };
}
