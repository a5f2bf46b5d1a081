import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArqixError } from '../../../core/errors.js';
import { sha256 } from '../../../core/files/read.js';

/** One folder holds the copies of all of a user's runs, so that one mount hides them all. */
export function scratchHome(): string {
  const uid = process.getuid?.();
  if (uid === undefined) throw new ArqixError('the loop needs a POSIX system; on Windows, run it in WSL');
  const home = join(realpathSync(tmpdir()), `arqix-loop-${uid}`);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const stats = lstatSync(home);
  if (!stats.isDirectory() || stats.uid !== uid)
    throw new ArqixError(`${home} is not a folder of yours; remove it, or set TMPDIR`);
  return home;
}

/** The same in every process, so that a resumed run clears what a killed one left. */
export function runKey(root: string, run: string): string {
  return sha256(`${root}\n${run}`).slice(0, 16);
}

export function removeFolder(folder: string): void {
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  try {
    remove();
  } catch {
    // Go's module cache, for one, is written read-only.
    spawnSync('chmod', ['-R', 'u+rwX', folder]);
    remove();
  }
}

export function emptyFolder(folder: string): string {
  removeFolder(folder);
  mkdirSync(folder, { recursive: true });
  return folder;
}
