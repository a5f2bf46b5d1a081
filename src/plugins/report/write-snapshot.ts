import { contributed } from '../../core/contributions.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import type { Write } from '../../core/files/plan.js';
import { buildReports, type Report } from './snapshot.js';
import { NO_STAMP } from './unit-text.js';

/** Without a new stamp, a fresh report is left alone, and a stale one loses the stamp that no longer describes it. */
function writeOf({ file, current, text }: Report, stamp: string | undefined): Write[] {
  return current === text(stamp) ? [] : [{ file, after: text(stamp ?? NO_STAMP) }];
}

// arqix:implements REQ-REPORT-01
export async function planSnapshot(
  corpus: Corpus,
  options: { stamp?: string; out?: string },
): Promise<{ reports: Report[]; writes: Write[] }> {
  const reports = await buildReports(corpus, options.out);
  const extras = options.out === undefined ? await contributed(corpus.config, 'snapshotExtras') : [];
  const further = await Promise.all(extras.map((plan) => plan(corpus)));
  return { reports, writes: [...reports.flatMap((report) => writeOf(report, options.stamp)), ...further.flat()] };
}
