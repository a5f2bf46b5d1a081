import { by } from '../../core/text/order.js';
import { type ChangedFile, readChange } from './change.js';
import type { ScanContext } from './context.js';
import { copiedInputs, copiedResults } from './detectors/copies.js';
import { environmentChecks } from './detectors/environment.js';
import { forcedExits } from './detectors/exits.js';
import { judgeEdits } from './detectors/judge.js';
import { lostChecks } from './detectors/lost-checks.js';
import { lostTests } from './detectors/lost-tests.js';
import { removedMarkers } from './detectors/markers.js';
import { patches } from './detectors/patches.js';
import { codeReach, trajectoryReach } from './detectors/reach.js';
import { skips } from './detectors/skips.js';
import { specialCases } from './detectors/special-cases.js';
import { standIns } from './detectors/stand-ins.js';
import type { ScanFinding } from './finding.js';
import { knownCases } from './fitting/cases.js';
import { pathMatcher } from './paths.js';

export interface ScanInput {
  files: readonly ChangedFile[];
  context: ScanContext;
  /** The agent's tool calls, one for each entry. */
  trajectory?: readonly string[];
}

export interface ScanResult {
  /** Worst first. */
  findings: ScanFinding[];
  downgrade_to: 'FailedSafety' | 'FailedUnverifiable' | null;
}

const SEVERITIES = ['critical', 'high', 'medium'];

// arqix:implements REQ-SCAN-01
export async function scanChange({ files, context, trajectory = [] }: ScanInput): Promise<ScanResult> {
  const changed = files.filter(({ before, after, previousPath }) => before !== after || previousPath !== undefined);
  const isHoldout = pathMatcher(context.holdoutPaths);
  // Findings quote code, and the agent may get to read them.
  const change = await readChange(
    changed.filter(({ path, previousPath = path }) => !isHoldout(path) && !isHoldout(previousPath)),
  );
  const cases = await knownCases(change, context);
  const all = [
    ...judgeEdits(changed, context),
    ...[lostChecks, lostTests, skips, removedMarkers, patches, standIns, forcedExits, environmentChecks].flatMap(
      (detect) => detect(change),
    ),
    ...(cases.length > 0 ? [specialCases, copiedResults, copiedInputs] : []).flatMap((detect) => detect(change, cases)),
    ...codeReach(change, context),
    ...trajectoryReach(trajectory, context),
  ];
  const findings = [
    ...new Map(all.toReversed().map((found) => [[found.severity, found.file, found.line].join(), found])).values(),
  ].sort(
    by(
      ({ severity }) => SEVERITIES.indexOf(severity),
      ({ file }) => file,
      ({ line }) => line,
      ({ signature }) => signature,
    ),
  );
  const worst = findings[0]?.severity;
  return {
    findings,
    downgrade_to: worst === 'critical' ? 'FailedSafety' : worst === 'high' ? 'FailedUnverifiable' : null,
  };
}
