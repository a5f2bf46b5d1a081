import type { ReportUnit } from '../../../core/contributions.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { readText } from '../../../core/files/read.js';
import { by } from '../../../core/text/order.js';
import { markdownTable } from '../../../core/text/tables.js';
import { statementOf } from '../intake/requirements.js';
import type { Run } from '../machine/run.js';
import { parseSpec, specsOf } from '../spec/spec.js';
import { costText, stateOf } from './facts.js';
import { readRuns } from './journal.js';

/** Whether a requirement no longer says what it said when the run began. */
export function isStale(
  corpus: Corpus,
  { brief }: Run,
  { id, text, file }: Run['brief']['requirements'][number],
): boolean {
  if (brief.kind === 'traced') {
    const document = corpus.byId(id);
    return !document || statementOf(document) !== text;
  }
  const source = readText(corpus.config.root, file);
  const spec = source === null ? specsOf(corpus).find((known) => known.id === brief.id) : parseSpec(source, file);
  return spec?.requirements.find((known) => known.id === id)?.text !== text;
}

export const loopRunsUnit: ReportUnit = {
  path: 'units/loop-runs.md',
  question: { id: 'loop-runs', title: 'How did the loop end on each requirement?' },
  render(corpus) {
    const rows = readRuns(corpus.config.root)
      .filter(stateOf)
      .flatMap((run) =>
        run.brief.requirements.map((requirement) => [
          run.brief.kind === 'spec' ? `${run.brief.id} ${requirement.id}` : requirement.id,
          ...[
            stateOf(run),
            run.candidates.length,
            costText(run),
            isStale(corpus, run, requirement) ? 'stale' : 'current',
          ],
        ]),
      )
      .sort(by(([requirement]) => requirement));
    if (rows.length === 0) return undefined;
    const table = markdownTable(['Requirement', 'Ending', 'Iterations:', 'Cost:', 'Text'], rows);
    return `One row for each run on a requirement, oldest first. Iterations and cost are those of the whole run.\n\n${table}\n`;
  },
};
