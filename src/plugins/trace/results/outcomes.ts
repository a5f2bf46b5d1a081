import { memoized } from '../../../core/collections.js';
import type { Corpus, PlacedMarker } from '../../../core/corpus/corpus.js';
import type { Report } from '../../../core/results/files.js';
import type { MatchedResults, TestResult } from '../../../core/results/match.js';
import { type Outcome, overallOutcome } from '../../../core/results/outcome.js';
import { resultsSettings } from '../../../core/results/settings.js';
import { type Coverage, coverageOf } from '../coverage.js';

export interface MarkerOutcome {
  marker: PlacedMarker;
  outcome: Outcome;
  /** Left out where the name of the marker's test is not known. */
  result?: TestResult;
}

export interface RequirementOutcome {
  outcome: Outcome;
  /** Its `verifies` markers. */
  markers: MarkerOutcome[];
}

export interface Results {
  reports: Report[];
  matched: MatchedResults;
  /** By id, for each requirement that is not retired. */
  requirements: Map<string, RequirementOutcome>;
}

function outcomeOf({ verifiedBy, plannedBy }: Coverage, matched: MatchedResults): RequirementOutcome {
  const markers = [...verifiedBy, ...plannedBy.filter(({ inactive }) => inactive === 'skipped')].map(
    (marker): MarkerOutcome => {
      const result = matched.ofMarker(marker);
      const reported = result?.outcome ?? 'not-run';
      return { marker, result, outcome: reported === 'not-run' && marker.inactive ? 'skipped' : reported };
    },
  );
  return { markers, outcome: overallOutcome(markers.map(({ outcome }) => outcome)) };
}

// arqix:implements REQ-EVIDENCE-01
/** The configured JUnit reports, joined to the markers. `undefined` if there are none. */
export const resultsOf: (corpus: Corpus) => Promise<Results | undefined> = memoized(async (corpus: Corpus) => {
  if (corpus.config.get(resultsSettings).files.length === 0) return undefined;
  const [{ readReports }, { matchResults }] = await Promise.all([
    import('../../../core/results/files.js'),
    import('../../../core/results/match.js'),
  ]);
  const reports = readReports(corpus.config);
  if (reports.length === 0) return undefined;
  const matched = matchResults(
    corpus,
    reports.flatMap(({ cases }) => cases),
  );
  const inForce = coverageOf(corpus).filter(({ status }) => status !== 'retired');
  return {
    reports,
    matched,
    requirements: new Map(inForce.map((row) => [row.requirement.id, outcomeOf(row, matched)])),
  };
});

/** As in 0.3, a test that failed or was skipped only plans. One failure is enough to end "verified". */
export function coverageGiven(row: Coverage, results: Results | undefined): Coverage {
  const found = results?.requirements.get(row.requirement.id);
  if (!found || row.status !== 'verified') return row;
  const demoted = found.markers
    .filter(({ outcome }) => outcome === 'failed' || outcome === 'skipped')
    .map(({ marker }) => marker);
  const verifiedBy = row.verifiedBy.filter((marker) => !demoted.includes(marker));
  const status = verifiedBy.length > 0 && found.outcome !== 'failed' ? 'verified' : 'planned';
  return { ...row, status, verifiedBy, plannedBy: [...new Set([...row.plannedBy, ...demoted])] };
}
