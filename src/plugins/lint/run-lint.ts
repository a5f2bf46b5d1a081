import { type Context, dryRunFlag, Flags, type Result, strictFlag } from '../../cli/command.js';
import { findingsResult } from '../../cli/results.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import type { Finding } from '../../core/findings/finding.js';
import { runRules } from '../../core/findings/run-rules.js';

export const lintFlags = {
  ...strictFlag,
  fix: Flags.boolean({ summary: 'Apply the safe repairs, then report what remains' }),
  ...dryRunFlag,
};

type LintContext = Context<{ strict: boolean; fix: boolean; 'dry-run': boolean }, unknown>;

/** What the lint commands share. `allowed` names a rule that a flag has turned off. */
export async function runLint(context: LintContext, groups: readonly string[], allowed?: string): Promise<Result> {
  const { config, flags } = context;
  const findingsOf = async (corpus: Corpus): Promise<Finding[]> =>
    (await runRules(corpus, ['corpus', ...groups])).filter(({ code }) => code !== allowed);
  if (!flags.fix) return findingsResult('lint', await findingsOf(await context.corpus()), flags.strict);

  const [{ exclusively }, { applyPlan }, { planFixes }] = await Promise.all([
    import('../../cli/writing.js'),
    import('../../core/files/plan.js'),
    import('./fix.js'),
  ]);
  return exclusively(context, async () => {
    const { writes, remaining } = await planFixes(await context.corpus(), findingsOf);
    const dryRun = flags['dry-run'] === true;
    const fixed = applyPlan(config.root, writes, { dryRun }).map(({ file }) => file);
    const result = findingsResult('lint', remaining, flags.strict);
    const text = [...fixed.map((file) => `${dryRun ? 'would fix' : 'fixed'} ${file}`), result.text].join('\n');
    return { ...result, text, data: { ...result.data, fixed, dry_run: dryRun } };
  });
}
