import type { Corpus } from '../../core/corpus/corpus.js';
import type { Finding } from '../../core/findings/finding.js';
import { runRules } from '../../core/findings/run-rules.js';

/** Of two requirements with one id, only the first has a state. So whatever counts states must tell of them. */
export async function sharedRequirementIds(corpus: Corpus): Promise<Finding[]> {
  const findings = await runRules(corpus, ['unique-ids']);
  return findings.filter(({ file = '', line }) => corpus.documentAt(file, line)?.kind === 'requirement');
}
