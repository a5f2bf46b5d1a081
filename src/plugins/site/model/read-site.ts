import type { Corpus } from '../../../core/corpus/corpus.js';
import { readRuns } from '../../loop/index.js';
import { resultsOf } from '../../trace/index.js';
import { missionsOf } from '../../work/index.js';
import { siteSettings } from '../settings.js';
import { withoutHoldout } from './holdout.js';
import { Site } from './site.js';

export async function readSite(whole: Corpus, language: string | undefined): Promise<Site> {
  const { corpus, rewritten, isHeldOut } = await withoutHoldout(whole);
  const settings = corpus.config.get(siteSettings);
  return new Site({
    corpus,
    language,
    rewritten,
    isHeldOut,
    results: await resultsOf(corpus),
    runs: settings.runs ? readRuns(corpus.config.root) : [],
    missions: settings.board ? missionsOf(corpus) : [],
  });
}
