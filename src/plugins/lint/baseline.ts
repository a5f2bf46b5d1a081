import type { Context, Result } from '../../cli/command.js';
import { exclusively } from '../../cli/writing.js';
import type { Config } from '../../core/config/config.js';
import { contributed } from '../../core/contributions.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { applyPlan } from '../../core/files/plan.js';
import { baselineFile, planBaseline, readBaseline, requireBaseline } from '../../core/findings/baseline.js';
import type { Finding } from '../../core/findings/finding.js';
import { withoutKnown } from '../../core/findings/identity.js';
import { counted } from '../../core/text/lines.js';

interface Baseline {
  newOf(findings: Finding[]): Finding[];
  /** The result, with how many findings the last `newOf` passed over. */
  noted(result: Result): Result;
}

// arqix:implements REQ-SERVE-06
export function openBaseline({ root }: Config, named: string): Baseline {
  const file = baselineFile(root, named);
  const accepted = requireBaseline(root, file);
  let passedOver = 0;
  return {
    newOf(findings) {
      const fresh = withoutKnown(findings, accepted);
      passedOver = findings.length - fresh.length;
      return fresh;
    },
    noted: (result) => ({
      ...result,
      text: `${result.text} (${counted(passedOver, 'finding')} in ${file})`,
      data: { ...result.data, baselined: passedOver },
    }),
  };
}

/** Rewrites the entries of the rules that ran. Those of other rules stay. */
export function updateBaseline(
  context: Context<{ baseline?: string; 'dry-run': boolean }, unknown>,
  groups: readonly string[],
  check: (corpus: Corpus) => Promise<Finding[]>,
): Promise<Result> {
  const { config, flags } = context;
  return exclusively(context, async () => {
    const file = baselineFile(config.root, flags.baseline);
    const rules = await contributed(config, 'rules');
    const ran = rules.filter((rule) => rule.groups.some((group) => groups.includes(group))).map(({ id }) => id);
    const others = (readBaseline(config.root, file) ?? []).filter(({ code }) => !ran.includes(code));
    const findings = await check(await context.corpus());
    const dryRun = flags['dry-run'] === true;
    applyPlan(config.root, [planBaseline(file, [...others, ...findings])], { dryRun });
    return {
      text: `${dryRun ? 'would record' : 'recorded'} ${counted(findings.length, 'finding')} in ${file}`,
      data: { baseline: file, baselined: findings.length, dry_run: dryRun },
    };
  });
}
