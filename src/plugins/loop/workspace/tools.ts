import { readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { leavesFolder } from '../../../core/files/paths.js';
import type { Judge } from '../gate/judge.js';
import { loopSettings } from '../settings.js';
import { isNeverCopied } from './baseline.js';
import { type Change, MODES } from './store.js';

/**
 * Files of the checkout that an agent's command names, where the baseline lacks them or has an older version:
 * a script that git ignores, or one that was written or mended before `loop resume`.
 */
export function toolsOf(judge: Judge, root: string, command: readonly string[]): Pick<Change, 'path' | 'after'>[] {
  const { store, baseline, target, config } = judge.parts;
  const isOfTheTask = (path: string): boolean =>
    target.holdout.hides(path) || target.holdout.texts.has(path) || target.sources.includes(path);
  const paths = command
    .filter((word) => Buffer.byteLength(word) < 250)
    .map((word) => relative(root, resolve(root, word)))
    .filter((path) => !leavesFolder(path) && !isOfTheTask(path) && !isNeverCopied(path, config.get(loopSettings)));
  return paths.flatMap((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile()) return [];
    const after = store.write(readFileSync(join(root, path)), stats.mode & 0o100 ? MODES.executable : MODES.plain);
    const known = store.entries(baseline).get(path);
    return known?.blob === after.blob && known.mode === after.mode ? [] : { path, after };
  });
}
