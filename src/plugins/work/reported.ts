import { memoized } from '../../core/collections.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import type { Finding } from '../../core/findings/finding.js';
import { authoringWarnings, warningFinding } from './authoring.js';
import { problemsOf } from './problems.js';
import { type Mission, missionsOf } from './read/mission.js';
import { asFindings } from './read/problem.js';

export function findingsOf(corpus: Corpus, mission: Mission): Finding[] {
  const warnings = authoringWarnings(corpus.config, mission.packages);
  return [...asFindings(problemsOf(mission, corpus)), ...warnings.map(warningFinding)];
}

/** What the rules report, over all missions. */
export const missionFindings: (corpus: Corpus) => Finding[] = memoized((corpus: Corpus) =>
  missionsOf(corpus).flatMap((mission) => findingsOf(corpus, mission)),
);
