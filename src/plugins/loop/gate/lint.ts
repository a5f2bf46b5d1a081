import { configFrom } from '../../../core/config/config.js';
import { loadCorpus } from '../../../core/corpus/load.js';
import type { Finding } from '../../../core/findings/finding.js';
import { LINT_GROUPS } from '../../../core/findings/rule.js';
import { runRules } from '../../../core/findings/run-rules.js';
import type { GateRequest } from './gate.js';

/** The errors of `arqix lint` in the gate's copy. Lines are left out, since an edit above an old error moves it. */
export async function lintErrors({ sandbox, config, redactor }: GateRequest): Promise<string[]> {
  const corpus = await loadCorpus(configFrom(sandbox.folderOf('gate'), config.text, config.plugins), { cache: 'off' });
  const errors = (await runRules(corpus, LINT_GROUPS)).filter(({ severity }) => severity === 'error');
  return errors.map(({ file, code, message }: Finding) => redactor.text(`${file}: ${code} ${message}`));
}

/** What `now` has beyond `before`, counting repeats. */
export function beyond(now: readonly string[], before: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of before) left.set(item, (left.get(item) ?? 0) + 1);
  return now.filter((item) => (left.set(item, (left.get(item) ?? 0) - 1).get(item) as number) < 0);
}
