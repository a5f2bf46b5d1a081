import type { Corpus } from '../../../../core/corpus/corpus.js';
import { runRule } from '../../../../core/findings/run-rules.js';
import { resultsOf } from '../../../../core/results/outcomes.js';
import { recordedStandings } from '../../../../core/reviews/standing.js';
import { type Coverage, coverageOf } from '../../../../core/state/state.js';
import { withoutHoldout } from '../../../assemble/index.js';
import { changeSinceReview, oldReportRule } from '../../../trace/index.js';
import { siteSettings } from '../settings.js';
import { readingFaults } from './faults.js';
import { hasRuns, specFilesOutsideRoots, workIfUsed } from './optional.js';
import { type Faults, Site } from './site.js';

async function rewordingsOf(corpus: Corpus, coverage: Coverage[]): Promise<Map<string, string>> {
  const rewordings = new Map<string, string>();
  // A failure outranks a rewording, which a reader still wants to see.
  const doubted = new Set(
    coverage.flatMap(({ state, requirement }) => (state === 'suspect' || state === 'failed' ? requirement : [])),
  );
  for (const standing of doubted.size > 0 ? recordedStandings(corpus) : []) {
    if (standing.state === 'changed' && !standing.translation && doubted.has(standing.document))
      rewordings.set(standing.document.id, await changeSinceReview(corpus, standing));
  }
  return rewordings;
}

export async function readSite(whole: Corpus, language: string | undefined): Promise<Site> {
  const faults: Faults = {
    documents: await readingFaults(whole),
    reports: await runRule(whole, oldReportRule),
    runs: [],
    missions: new Map(),
  };
  const publishable = await withoutHoldout(whole);
  const { corpus } = publishable;
  const settings = corpus.config.get(siteSettings);
  const runs =
    settings.runs && hasRuns(corpus) ? (await import('./runs.js')).publishedRuns(whole, publishable, faults.runs) : [];
  const work = settings.board ? await workIfUsed(corpus) : undefined;
  const missions = work?.missionsOf(corpus) ?? [];
  for (const mission of missions) {
    const findings = work?.asFindings(work.problemsOf(mission)) ?? [];
    faults.missions.set(
      mission,
      findings.map((finding) => ({ ...finding, severity: 'warning' })),
    );
  }
  const specFiles = await specFilesOutsideRoots(corpus);
  const [results, coverage] = [await resultsOf(whole), await coverageOf(whole)];
  const rewordings = await rewordingsOf(whole, coverage);
  return new Site({ ...publishable, language, results, coverage, rewordings, runs, missions, faults, specFiles });
}
