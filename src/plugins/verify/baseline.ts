import type { Corpus } from '../../core/corpus/corpus.js';
import { baselineFile, requireBaseline } from '../../core/findings/baseline.js';
import { gates } from '../../core/findings/finding.js';
import { withoutKnown } from '../../core/findings/identity.js';
import { runSteps, type Verdict } from './steps.js';

/** The verdict without the findings of a baseline. A step that failed for those alone passes. */
export async function runStepsPast(
  baseline: string,
  corpus: Corpus,
  { failFast, strict }: { failFast?: boolean; strict?: boolean },
): Promise<Verdict> {
  const { root } = corpus.config;
  const accepted = requireBaseline(root, baselineFile(root, baseline));
  const verdict: Verdict = { exitCode: 0, steps: [] };
  for (const step of (await runSteps(corpus, { strict })).steps) {
    const findings = withoutKnown(step.findings, accepted);
    const isForgiven = step.exitCode === 1 && gates(step.findings, strict) && !gates(findings, strict);
    const exitCode = isForgiven ? 0 : step.exitCode;
    verdict.steps.push({ ...step, findings, exitCode });
    if (!step.informational || exitCode === 2) verdict.exitCode = Math.max(verdict.exitCode, exitCode);
    if (failFast && verdict.exitCode !== 0) break;
  }
  return verdict;
}
