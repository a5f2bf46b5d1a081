import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ArqixError } from '../errors.js';
import { contained } from './paths.js';
import { readBytes, reasonOf } from './read.js';

type Content = string | Uint8Array;

/** One change to one file. */
export interface Write {
  file: string;
  /** `null` deletes the file. */
  after: Content | null;
  /** What the command read; `null` if the file must not exist. Left out for generated files, which are overwritten. */
  before?: Content | null;
}

function isSame(a: Content | null, b: Content | null): boolean {
  return a === null || b === null ? a === b : Buffer.from(a).equals(Buffer.from(b));
}

function put(absolute: string, content: Content | null, fsync = true): void {
  if (content === null) {
    rmSync(absolute, { force: true });
    return;
  }
  mkdirSync(dirname(absolute), { recursive: true });
  writeFileAtomic.sync(absolute, Buffer.from(content), { fsync });
}

/**
 * Applies all writes or none, each atomically, and returns those that change something.
 * A file that changed since the command read it stops the whole plan.
 */
export function applyPlan(root: string, plan: readonly Write[], options: { dryRun?: boolean } = {}): Write[] {
  const steps = plan
    .map((write) => {
      const current = readBytes(root, write.file);
      if (write.before !== undefined && !isSame(write.before, current)) {
        throw new ArqixError(
          'the file changed while arqix was working, so nothing was written; run the command again',
          {
            file: write.file,
          },
        );
      }
      return { write, current, absolute: contained(root, write.file) };
    })
    .filter(({ write, current }) => !isSame(write.after, current));

  for (const [index, { write, absolute }] of (options.dryRun ? [] : steps).entries()) {
    try {
      // Only what replaces a user's text must reach the disk first. The rest can be made again.
      put(absolute, write.after, Boolean(write.before));
    } catch (error) {
      for (const done of steps.slice(0, index).reverse()) put(done.absolute, done.current);
      throw new ArqixError(`cannot write the file: ${reasonOf(error)}; nothing was changed`, { file: write.file });
    }
  }
  return steps.map(({ write }) => write);
}
