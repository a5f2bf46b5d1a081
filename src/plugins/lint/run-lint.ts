import {
  baselineFlag,
  type Context,
  dryRunFlag,
  Flags,
  optionalValueFlag,
  type Result,
  strictFlag,
} from '../../cli/command.js';
import { findingsResult } from '../../cli/results.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import type { Finding } from '../../core/findings/finding.js';
import { runRules } from '../../core/findings/run-rules.js';

export const lintFlags = {
  ...strictFlag,
  fix: Flags.boolean({ summary: 'Apply the safe repairs, then report what remains' }),
  changed: optionalValueFlag(
    { summary: 'Report only on what changed since this branch left the revision; by default HEAD', helpValue: 'REF' },
    'HEAD',
  ),
  ...baselineFlag,
  'update-baseline': Flags.boolean({
    summary: "Record today's findings in the baseline",
    exclusive: ['fix', 'changed'],
  }),
  ...dryRunFlag,
};

type Switches = Record<'strict' | 'fix' | 'update-baseline' | 'dry-run', boolean>;
type LintContext = Context<Switches & { changed?: string; baseline?: string }, unknown>;
type Check = (corpus: Corpus) => Promise<Finding[]>;

async function fix(context: LintContext, check: Check): Promise<Result> {
  const { config, flags } = context;
  const [{ exclusively }, { applyPlan }, { planFixes }] = await Promise.all([
    import('../../cli/writing.js'),
    import('../../core/files/plan.js'),
    import('./fix.js'),
  ]);
  return exclusively(context, async () => {
    const { writes, remaining } = await planFixes(await context.corpus(), check);
    const dryRun = flags['dry-run'] === true;
    const fixed = applyPlan(config.root, writes, { dryRun }).map(({ file }) => file);
    const result = findingsResult('lint', remaining, flags.strict);
    const text = [...fixed.map((file) => `${dryRun ? 'would fix' : 'fixed'} ${file}`), result.text].join('\n');
    return { ...result, text, data: { ...result.data, fixed, dry_run: dryRun } };
  });
}

/** What the lint commands share. `allowed` names a rule that a flag has turned off. */
export async function runLint(context: LintContext, ownGroups: readonly string[], allowed?: string): Promise<Result> {
  const { config, flags } = context;
  const groups = ['corpus', ...ownGroups];
  const checkAll: Check = async (corpus) => (await runRules(corpus, groups)).filter(({ code }) => code !== allowed);
  if (flags['update-baseline']) return (await import('./baseline.js')).updateBaseline(context, groups, checkAll);

  const baseline =
    flags.baseline === undefined ? undefined : (await import('./baseline.js')).openBaseline(config, flags.baseline);
  const check: Check = async (corpus) => {
    const { changed } = flags;
    const findings = await (changed === undefined
      ? checkAll(corpus)
      : (await import('./changed.js')).ofTheChange(corpus, changed, checkAll));
    return baseline ? baseline.newOf(findings) : findings;
  };
  const result = flags.fix
    ? await fix(context, check)
    : findingsResult('lint', await check(await context.corpus()), flags.strict);
  return baseline ? baseline.noted(result) : result;
}
