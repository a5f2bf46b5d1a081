import * as z from 'zod';
import { parseJson } from '../../../core/files/input.js';
import { readText } from '../../../core/files/read.js';
import { withoutBom } from '../../../core/text/lines.js';
import { type Fault, MISSION_FORMAT, type Mission, missionsOf, problemsOf, workSettings } from '../../work/index.js';
import { type Category, countBy } from '../category.js';
import type { Reason } from '../reasons.js';
import type { Survey } from '../survey.js';

/** An open finding, a cycle or a diverged log is a state of the work, which the inventory can describe. */
const REASON_OF_FAULT: Partial<Record<Fault, Reason>> = {
  unreadable: 'parse_failure',
  torn: 'parse_failure',
  escape: 'path_escape',
  'duplicate-key': 'duplicate_key',
  'duplicate-id': 'duplicate_id',
  misnamed: 'owner_mismatch',
  'foreign-event': 'owner_mismatch',
  dangling: 'dangling_reference',
  unrecorded: 'missing_ledger_event',
};

const statusFile = z.object({
  work_packages: z.record(z.string(), z.object({ lane: z.string().optional() })).default({}),
});

/** spec-kitty's status.json may lag behind the log, but never run ahead of it. */
function checkStatusFile(survey: Survey, { dir, log }: Mission): void {
  const file = `${dir}/status.json`;
  if (!survey.hasFile(file)) return;
  const status = survey.attempt(file, () => parseJson(statusFile, withoutBom(readText(survey.root, file) ?? ''), file));
  for (const [id, { lane }] of Object.entries(status?.work_packages ?? {})) {
    if (lane && !log.moves.some(({ wp, to }) => wp === id && to === lane))
      survey.report(
        'missing_ledger_event',
        { file },
        `no event puts ${id} in \`${lane}\`; move it with \`arqix work move\``,
      );
  }
}

export function workCategory(survey: Survey): Category {
  const { corpus } = survey;
  const missions = survey.admits(corpus.config.get(workSettings).dir) ? missionsOf(corpus) : [];
  for (const mission of missions) {
    for (const file of mission.files) if (!survey.isIgnored(file)) survey.take(file);
    for (const { fault, message, ...where } of problemsOf(mission, corpus)) {
      const reason = REASON_OF_FAULT[fault];
      if (reason && !survey.isIgnored(where.file)) survey.report(reason, where, message);
    }
    checkStatusFile(survey, mission);
  }
  const records = missions.flatMap(({ slug, packages }) =>
    packages
      .filter(({ file }) => survey.inputs.has(file))
      .map(({ id, file, lane, requirements }) => ({
        id: `${slug}/${id}`,
        file,
        digest: survey.take(file),
        format_version: MISSION_FORMAT,
        lane,
        requirements,
      })),
  );
  return { owner: 'work', reads: [MISSION_FORMAT], records, totals: countBy(records, ({ lane }) => lane) };
}
