import { setImmediate } from 'node:timers/promises';
import { contributed } from '../../../core/contributions.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Finding } from '../../../core/findings/finding.js';
import { LINT_GROUPS } from '../../../core/findings/rule.js';
import { runRule, runRules } from '../../../core/findings/run-rules.js';

const GROUPS = [...LINT_GROUPS, 'suspect'];

export function findingsOf(corpus: Corpus): Promise<Finding[]> {
  return runRules(corpus, GROUPS);
}

/** The same, but keystrokes get their turn between two rules. Gives up once the corpus is out of date. */
export async function findingsUnless(isOutdated: () => boolean, corpus: Corpus): Promise<Finding[] | undefined> {
  for (const rule of await contributed(corpus.config, 'rules')) {
    if (!rule.groups.some((group) => GROUPS.includes(group))) continue;
    await setImmediate();
    if (isOutdated()) return undefined;
    await runRule(corpus, rule);
  }
  return findingsOf(corpus);
}
