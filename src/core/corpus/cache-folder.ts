import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/config.js';
import { staysInside } from '../files/paths.js';
import { packageText } from '../files/read.js';

const FOLDER = '.arqix/cache';
const SEAL_LENGTH = 40;

/** JSON values by name. Never an authority: whatever goes wrong here costs time and nothing else. */
export class CacheFolder {
  private readonly folder: string;
  private readonly usable: boolean;

  constructor(private readonly config: Config) {
    this.folder = join(config.root, FOLDER);
    this.usable = staysInside(config.root, `${FOLDER}/.gitignore`);
  }

  /** `undefined` if the value is missing or damaged, or another build or folder wrote it. */
  read(name: string): unknown {
    if (!this.usable) return undefined;
    try {
      const bytes = readFileSync(join(this.folder, name));
      const body = bytes.subarray(SEAL_LENGTH);
      return bytes.toString('latin1', 0, SEAL_LENGTH) === this.seal(body) ? JSON.parse(body.toString()) : undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, value: unknown): void {
    if (!this.usable) return;
    const temporary = join(this.folder, `${process.pid}.tmp`);
    try {
      mkdirSync(this.folder, { recursive: true });
      const mark = join(this.folder, '.gitignore');
      if (!statSync(mark, { throwIfNoEntry: false })?.size) writeFileSync(mark, '*\n');
      rmSync(temporary, { force: true });
      const body = Buffer.from(JSON.stringify(value));
      writeFileSync(temporary, Buffer.concat([Buffer.from(this.seal(body)), body]), { flag: 'wx' });
      renameSync(temporary, join(this.folder, name));
    } catch {
      // A read-only or full disk: the next run is cold.
    }
  }

  /**
   * Ties a value to its bytes, this build, the languages and this very folder. The last keeps a cache that
   * arrives with a commit or an archive from vouching for files.
   */
  private seal(body: Uint8Array): string {
    const { ino, ctimeMs } = statSync(join(this.folder, '.gitignore'));
    const { languages, markers } = this.config.values;
    const context = JSON.stringify([packageText('dist/build-id'), languages, markers, ino, ctimeMs]);
    return createHash('sha1').update(context).update(body).digest('hex');
  }
}
