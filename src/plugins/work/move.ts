import { ArqixError, Refusal } from '../../core/errors.js';
import { tryGit } from '../../core/files/git.js';
import type { Write } from '../../core/files/plan.js';
import { appended, assertReadable, creationOf, type EventDraft } from './append.js';
import { unmetDependencies } from './dependencies.js';
import { type Lane, NEXT_LANES } from './lanes.js';
import type { Mission, WorkPackage } from './read/mission.js';

export interface MoveRequest {
  to: Lane;
  actor: string;
  /** A person's own words. */
  note?: string;
  /** Words that a program made up, which give a cancellation no provenance. */
  reason?: string;
  ref?: string;
  force?: boolean;
}

const NOT_STARTED: readonly Lane[] = ['planned', 'claimed', 'blocked'];

/** Why the guards refuse a move, if they do. */
export function reasonAgainstMove(mission: Mission, wp: WorkPackage, { to, note }: MoveRequest): string | undefined {
  const { id, lane } = wp;
  const next = NEXT_LANES[lane];
  if (!next.includes(to)) {
    const advice = next.length > 0 ? `move it to one of ${next.join(', ')}, or use` : 'that lane is final, so use';
    return `${id} is ${lane === to ? `${lane} already` : `${lane}, and cannot move to ${to}`}; ${advice} --force with --note`;
  }
  // Leaving `blocked` counts as a start too, or it would be a way around the gate.
  const starts = (to === 'claimed' || to === 'in_progress') && NOT_STARTED.includes(lane);
  const unmet = starts ? unmetDependencies(mission, wp).map(({ why }) => why) : [];
  if (unmet.length > 0)
    return `${id} waits for its dependencies: ${unmet.join(', ')}; each must be approved, done, or canceled with a note`;
  const open = to === 'for_review' ? wp.checklist.find(({ done }) => !done) : undefined;
  if (open) return `${id} has an open subtask, "${open.text}" (${open.file}:${open.line}); tick it first`;
  if (lane === 'in_progress' && to === 'planned' && !note?.trim())
    return `taking ${id} back to planned needs a reason; give it with --note`;
  return undefined;
}

/** HEAD is stored as its commit, since it moves on. Anything else, such as the address of a review, is stored as given. */
function referenceOf(root: string, ref = 'HEAD'): string {
  if (ref.trim() === '') throw new ArqixError('--ref is blank; name what was reviewed, or leave it out to use HEAD');
  const isHead = /^HEAD([~^]\d*)*$/.test(ref);
  return (isHead && tryGit(root, ['rev-parse', '--verify', '--quiet', ref])) || ref.trim();
}

function reviewFields(root: string, from: Lane, { to, actor, ref }: MoveRequest): Partial<EventDraft> {
  const approves = to === 'approved' || to === 'done';
  const sendsBack = (from === 'approved' || from === 'for_review') && (to === 'in_progress' || to === 'planned');
  if (!approves && !sendsBack && from !== 'in_review') return {};
  const reference = referenceOf(root, ref);
  const review = { reviewer: actor, verdict: approves ? 'approved' : 'changes_requested', reference } as const;
  return {
    review_ref: reference,
    review_result: from === 'in_review' ? review : undefined,
    evidence: approves ? { review } : null,
  };
}

function draftOf(root: string, wp: WorkPackage, request: MoveRequest): EventDraft {
  const { to, actor, force = false } = request;
  const note = request.note?.trim() || undefined;
  const handsIn = wp.lane === 'in_progress' && (to === 'for_review' || to === 'approved');
  return {
    wp_id: wp.id,
    from_lane: wp.lane,
    to_lane: to,
    actor,
    force,
    reason: note ?? request.reason ?? (to === 'canceled' ? 'Canceled without a note' : null),
    reason_source: to !== 'canceled' ? undefined : note ? 'operator' : 'synthetic',
    ...reviewFields(root, wp.lane, request),
    policy_metadata: {
      branch: (handsIn && tryGit(root, ['branch', '--show-current'])) || undefined,
      settles: wp.forks.length > 0 ? wp.forks.map(({ move }) => move.id) : undefined,
    },
  };
}

// arqix:implements REQ-WORK-02
export function planMove(
  root: string,
  mission: Mission,
  wp: WorkPackage,
  request: MoveRequest,
): { write: Write; events: object[] } {
  assertReadable(mission, ...(request.force ? [] : [wp.file]));
  // A package that was written by hand enters the log with its first move.
  const creation = wp.history.length === 0 ? [creationOf(wp.id, request.actor)] : [];
  if (creation.length > 0 && request.to === 'planned') return appended(mission, creation);
  const reason = request.force
    ? !(request.note?.trim() || request.reason) && '--force needs a reason; give it with --note'
    : reasonAgainstMove(mission, wp, request);
  if (reason) throw new Refusal(reason, { file: wp.file });
  return appended(mission, [...creation, draftOf(root, wp, request)]);
}
