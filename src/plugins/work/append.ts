import { userInfo } from 'node:os';
import { isValid, ulid } from 'ulid';
import { ArqixError, stopAt } from '../../core/errors.js';
import { gitHint } from '../../core/files/git.js';
import type { Write } from '../../core/files/plan.js';
import { stableJson } from '../../core/text/json.js';
import { lineEndOf } from '../../core/text/lines.js';
import type { Lane } from './lanes.js';
import { MISSION_FORMAT } from './read/format.js';
import { META_FILE, type Mission } from './read/mission.js';
import { asFindings } from './read/problem.js';

interface Review {
  reviewer: string;
  verdict: 'approved' | 'changes_requested';
  reference: string;
}

/** The fields of an event that its maker decides, named as in the log. */
export interface EventDraft {
  wp_id: string;
  from_lane: Lane | 'genesis';
  to_lane: Lane;
  actor: string;
  force?: boolean;
  reason?: string | null;
  reason_source?: 'operator' | 'synthetic';
  review_ref?: string | null;
  review_result?: Review;
  evidence?: { review: Review } | null;
  policy_metadata?: { branch?: string; settles?: string[] };
}

export function actorOf(root: string, given: string | undefined): string {
  if (given?.trim() === '') throw new ArqixError("--actor is blank; give a name, or leave it out to use git's user");
  return (
    given?.trim() ?? (process.env.GIT_AUTHOR_NAME || gitHint(root, ['config', 'user.name']) || userInfo().username)
  );
}

export function creationOf(id: string, actor: string): EventDraft {
  return { wp_id: id, from_lane: 'genesis', to_lane: 'planned', actor };
}

/** A write must not build on a state that is partly unknown. */
export function assertReadable({ dir, log, problems }: Mission, ...packageFiles: string[]): void {
  const files = [`${dir}/${META_FILE}`, log.file, ...packageFiles];
  const fatal = problems.filter(({ fault, file }) => files.includes(file) && fault !== 'torn');
  stopAt(asFindings(fatal));
}

/** The log with these events after its last. A torn last line moves into the first of them, so that nothing is lost. */
export function appended(
  { slug, meta, log }: Mission,
  drafts: readonly EventDraft[],
): { write: Write; events: object[] } {
  // After every event of these packages, even if this clock is behind the one that wrote them.
  const start = log.moves
    .filter(({ wp }) => drafts.some(({ wp_id }) => wp_id === wp))
    .reduce((time, { at }) => Math.max(time, Date.parse(at) + 1), Date.now());
  const events = drafts.map((draft, index) => {
    const torn = index === 0 ? log.torn?.text : undefined;
    return {
      ...{ force: false, reason: null, review_ref: null, evidence: null },
      ...draft,
      policy_metadata: { ...draft.policy_metadata, torn_line: torn, arqix_format: MISSION_FORMAT },
      event_id: ulid(start + index),
      at: new Date(start + index).toISOString().replace('Z', '+00:00'),
      mission_slug: slug,
      mission_id: meta.mission_id && isValid(meta.mission_id) ? meta.mission_id : undefined,
      execution_mode: 'direct_repo',
    };
  });
  const kept = log.bytes?.subarray(0, log.torn?.offset).toString() ?? '';
  const lineEnd = lineEndOf(kept);
  const lines = events.map((event) => stableJson(event, 0).trimEnd() + lineEnd);
  const after = kept + (/[^\r\n\uFEFF]$/.test(kept.slice(-1)) ? lineEnd : '') + lines.join('');
  return { write: { file: log.file, before: log.bytes, after }, events };
}
