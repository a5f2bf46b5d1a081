import { chmodSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { ArqixError } from '../../../core/errors.js';
import { withRepositoryLock } from '../../../core/files/lock.js';
import { contained } from '../../../core/files/paths.js';
import { applyPlan } from '../../../core/files/plan.js';
import type { Finding } from '../../../core/findings/finding.js';
import { evidenceOf, verdictOf } from '../machine/ending.js';
import type { Run } from '../machine/run.js';
import { stateOf } from '../record/facts.js';
import { readPatch } from '../record/journal.js';
import { type ApplyFlag, type Change, MODES, type TreeStore } from '../workspace/store.js';
import type { Session } from './session.js';

export function tryToApply(store: TreeStore, tree: string, patch: Buffer, ...flags: ApplyFlag[]): string | undefined {
  try {
    return store.apply(tree, patch, flags);
  } catch {
    return undefined;
  }
}

/** What the run's patch would change in the working tree now. Nothing, if it is there already. */
// arqix:implements REQ-LOOP-07
export function pendingChanges(root: string, store: TreeStore, run: Run): Change[] {
  // The verdict is worked out again, so that an edited ending in the journal applies nothing.
  if (stateOf(run) !== 'Succeeded' || verdictOf(evidenceOf(run))?.state !== 'Succeeded')
    throw new ArqixError(
      `only a run that is proved Succeeded is applied, and ${run.id} is ${stateOf(run) ?? 'not ended'}; see \`arqix loop show ${run.id}\``,
    );
  const winner = run.candidates.at(-1);
  if (!winner) return [];
  const patch = readPatch(root, run, winner);
  const present = winner.files.filter(
    (file) => lstatSync(contained(root, file), { throwIfNoEntry: false })?.isDirectory() === false,
  );
  const now = store.snapshot(root, present);
  const isThere = (): boolean => tryToApply(store, now, patch, '--reverse') !== undefined;
  // A patch that only adds lines may fit a second time.
  const after = run.applied && isThere() ? now : tryToApply(store, now, patch);
  if (after) return store.changes(now, after);
  if (isThere()) return [];
  throw new ArqixError(
    `the patch conflicts with edits to ${winner.files.join(', ')} since the run began, so nothing was changed; run the loop again, or merge it by hand`,
  );
}

/** Returns the files that changed. */
export function applyRun(session: Session): Promise<string[]> {
  const { root } = session.config;
  const { store } = session.bench;
  return withRepositoryLock(root, async () => {
    const changes = pendingChanges(root, store, session.run);
    applyPlan(
      root,
      changes.map(({ path, before, after }) => ({
        file: path,
        before: before && store.read(before),
        after: after && store.read(after),
      })),
    );
    for (const { path, before, after } of changes)
      if (after && after.mode !== (before?.mode ?? MODES.plain))
        chmodSync(join(root, path), after.mode === MODES.executable ? 0o755 : 0o644);
    const files = changes.map(({ path }) => path);
    if (!session.run.applied) session.record({ type: 'applied', files });
    return files;
  });
}

/** For `--apply`. A conflict does not take the run's result away, so it comes back as findings. */
export async function applyIfAsked(session: Session): Promise<Finding[]> {
  const { run } = session;
  if (!run.setup.applies || run.applied || stateOf(run) !== 'Succeeded') return [];
  return applyRun(session).then(
    () => [],
    (error: unknown) => (error instanceof ArqixError ? error.findings : Promise.reject(error)),
  );
}
