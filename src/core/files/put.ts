import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export type Content = string | Uint8Array;

/** Replaces a file atomically, keeping its mode and following its link. `null` deletes it. */
export function put(absolute: string, content: Content | null, fsync = true): void {
  if (content === null) {
    rmSync(absolute, { force: true });
    return;
  }
  mkdirSync(dirname(absolute), { recursive: true });
  writeFileAtomic.sync(absolute, Buffer.from(content), { fsync });
}

/** For a file that does not exist, in a folder that does. Looking for a mode or link is most of the cost of `put`. */
export function putNew(absolute: string, content: Content): void {
  const temporary = `${absolute}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, content, { flag: 'wx' });
    renameSync(temporary, absolute);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
