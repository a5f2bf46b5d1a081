import type { Corpus } from '../../core/corpus/corpus.js';
import { stopAt } from '../../core/errors.js';
import { runRules } from '../../core/findings/run-rules.js';

/** An export of a repository that was only partly read would pass for the whole. */
export async function requireReadable(corpus: Corpus): Promise<Corpus> {
  stopAt((await runRules(corpus, ['corpus'])).filter(({ severity }) => severity === 'error'));
  return corpus;
}
