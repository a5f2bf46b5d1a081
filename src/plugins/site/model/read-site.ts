import type { Corpus } from '../../../core/corpus/corpus.js';
import { holdoutOf, readRuns } from '../../loop/index.js';
import { resultsOf } from '../../trace/index.js';
import { missionsOf } from '../../work/index.js';
import { siteSettings } from '../settings.js';
import { Site } from './site.js';

/** The corpus with no holdout vector in any text, and the files that are held out whole. */
export async function withoutHoldout(whole: Corpus): Promise<{ corpus: Corpus; isHeldOut(file: string): boolean }> {
  const { hides, texts } = holdoutOf(whole);
  return { corpus: texts.size > 0 ? await whole.with(texts) : whole, isHeldOut: hides };
}

export async function readSite(whole: Corpus, language: string | undefined): Promise<Site> {
  const { corpus, isHeldOut } = await withoutHoldout(whole);
  const settings = corpus.config.get(siteSettings);
  return new Site({
    corpus,
    language,
    isHeldOut,
    results: await resultsOf(corpus),
    runs: settings.runs ? readRuns(corpus.config.root) : [],
    missions: settings.board ? missionsOf(corpus) : [],
  });
}
