import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ArqixError } from '../errors.js';
import { holdsLock } from './lock.js';
import { fileNameOf, folderOf, writable } from './paths.js';
import { type Content, put, putNew } from './put.js';
import { readBytes, reasonOf } from './read.js';
import { forgetUndo, recordUndo, type UndoStep } from './undo.js';

/** One change to one file. */
export interface Write {
  file: string;
  /** `null` deletes the file. */
  after: Content | null;
  /** What the command read; `null` if the file must not exist. Left out for generated files, which are overwritten. */
  before?: Content | null;
}

type Step = UndoStep & { write: Write; absolute: string };

function isSame(a: Content | null, b: Content | null): boolean {
  return a === null || b === null ? a === b : Buffer.from(a).equals(Buffer.from(b));
}

/** Whether a file's folder is yet to be made. It is checked once, and nothing in it need be looked at. */
function newFolderTest(root: string): (file: string) => boolean {
  const folders = new Map<string, boolean>();
  return (file) => {
    const folder = folderOf(file);
    if (!folders.has(folder)) folders.set(folder, !existsSync(writable(root, folder)));
    return folders.get(folder) === true && !/^\.*$|\\/.test(fileNameOf(file));
  };
}

function stepsOf(root: string, plan: readonly Write[]): Step[] {
  const isInNewFolder = newFolderTest(root);
  return plan.flatMap((write) => {
    const { file, before, after } = write;
    const [absolute, current] = isInNewFolder(file)
      ? [join(root, file), null]
      : [writable(root, file), readBytes(root, file)];
    if (before !== undefined && !isSame(before, current)) {
      throw new ArqixError('the file changed while arqix was working, so nothing was written; run the command again', {
        file,
      });
    }
    return isSame(after, current) ? [] : { write, file, after, current, absolute };
  });
}

function takeBack(done: Step[]): boolean {
  try {
    for (const { absolute, current } of done.toReversed()) put(absolute, current);
    return true;
  } catch {
    return false;
  }
}

function perform(root: string, steps: Step[]): void {
  // Only a change to a user's text must survive a crash whole. Anything else is made again by the next run.
  const isRecorded = steps.length > 1 && steps.some(({ write }) => write.before) && holdsLock(root);
  const folders = new Set<string>();
  let done = 0;
  try {
    if (isRecorded) recordUndo(root, steps);
    for (const { write, after, current, absolute } of steps) {
      if (current === null && after !== null) {
        if (!folders.has(dirname(absolute))) mkdirSync(dirname(absolute), { recursive: true });
        folders.add(dirname(absolute));
        putNew(absolute, after);
      } else put(absolute, after, Boolean(write.before));
      done++;
    }
  } catch (error) {
    const isUndone = takeBack(steps.slice(0, done));
    if (isUndone && isRecorded) forgetUndo(root);
    const state = isUndone
      ? 'nothing was changed'
      : 'each file is whole, but not all are written; run the command again';
    throw new ArqixError(`cannot write the file: ${reasonOf(error)}; ${state}`, { file: steps[done]?.file });
  }
  if (isRecorded) forgetUndo(root);
}

/**
 * Applies all writes or none, each atomically, and returns those that change something.
 * A file that changed since the command read it stops the whole plan.
 */
// arqix:implements REQ-CORPUS-05
export function applyPlan(root: string, plan: readonly Write[], options: { dryRun?: boolean } = {}): Write[] {
  const steps = stepsOf(root, plan);
  if (!options.dryRun) perform(root, steps);
  return steps.map(({ write }) => write);
}
