import { defineCommand, type Result } from '../../../cli/command.js';
import type { Config } from '../../../core/config/config.js';
import { counted } from '../../../core/text/lines.js';
import { missingTestCommand } from '../gate/runners.js';
import { intake, targetWords } from '../intake/intake.js';
import type { Target } from '../intake/target.js';
import { runOptionsOf, targetFlags } from '../options.js';
import type { Brief } from '../record/events.js';
import { gapFindings } from '../record/summary.js';
import { targetArgument } from './shared.js';

function dataOf({ id, gaps, conflicts, requirements, checks, holdout, module }: Brief): object {
  return {
    ...{
      target: id,
      ready: gaps.length === 0,
      state: gaps.length > 0 ? 'FailedSpecGap' : null,
      reason: gaps.map(({ message }) => message).join('. '),
    },
    ...{
      conflicts,
      requirements: requirements.map((requirement) => requirement.id),
      tests: checks,
      holdout,
      file: module ?? null,
      units: 0,
    },
  };
}

function textOf({ id, gaps, requirements, checks, holdout }: Brief): string {
  if (gaps.length > 0) return `FailedSpecGap: ${id}: ${counted(gaps.length, 'gap')} to settle before any spend`;
  return `${id} is ready: ${counted(requirements.length, 'requirement')}, ${counted(checks.length, 'visible test')}, ${holdout > 0 ? `${holdout} held out` : 'no holdout'}`;
}

export function intakeResult(config: Config, targets: readonly Target[]): Result {
  const briefs = targets.map(({ brief }) => brief);
  const notes = briefs.flatMap((brief) => missingTestCommand(config, brief) ?? []);
  return {
    text: [...briefs.map(textOf), ...notes.map((note) => `  note: ${note}`)].join('\n'),
    data: briefs.length === 1 ? dataOf(briefs[0] as Brief) : { targets: briefs.map(dataOf) },
    findings: briefs.flatMap(gapFindings),
  };
}

export default defineCommand({
  summary: 'Say whether a target is ready for a run',
  description: 'Does the intake alone: it runs no test, calls no provider and records nothing.',
  examples: ['arqix loop check specs/slug.md', 'arqix loop check US-01-01-01'],
  args: targetArgument,
  variadic: true,
  flags: targetFlags,
  async run({ config, corpus, argv, flags }) {
    const words = targetWords(config.root, argv);
    return intakeResult(config, await intake(await corpus(), words, runOptionsOf(config, flags)));
  },
});
