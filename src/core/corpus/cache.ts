import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/config.js';
import { staysInside } from '../files/paths.js';
import { packageText } from '../files/read.js';
import type { FileFacts } from './file-facts.js';
import { factsPacking, type Packing } from './packed-facts.js';

export interface CacheEntry<Facts> {
  /** Size, times and inode. Empty if the file was too young for them to prove anything. */
  stamp: string;
  blob: string;
  facts: Facts;
}

type Shard = [files: string[], stamps: string[], blobs: string[], facts: unknown];

const FOLDER = '.arqix/cache';
const SHARDS = 16;
const SEAL_LENGTH = 40;

function shardOf(file: string): number {
  let sum = 0;
  for (let index = 0; index < file.length; index++) sum += file.charCodeAt(index);
  return sum % SHARDS;
}

/**
 * Facts by path, in shards, so that one edit rewrites little. Never an authority: whatever goes wrong here
 * costs time and nothing else.
 */
export class FactsCache<Facts> {
  private readonly folder: string;
  private readonly usable: boolean;
  private readonly entries = new Map<string, CacheEntry<Facts>>();
  private readonly changed = new Set<number>();

  constructor(
    private readonly config: Config,
    private readonly name: string,
    private readonly packing: Packing<Facts> = { pack: (items) => items, unpack: (items) => items as Facts[] },
  ) {
    this.folder = join(config.root, FOLDER);
    this.usable = staysInside(config.root, `${FOLDER}/.gitignore`);
    for (let shard = 0; shard < SHARDS && this.usable; shard++) this.loadShard(shard);
  }

  get(file: string): CacheEntry<Facts> | undefined {
    return this.entries.get(file);
  }

  set(file: string, entry: CacheEntry<Facts>): void {
    const old = this.entries.get(file);
    if (old?.stamp !== entry.stamp || old.blob !== entry.blob) this.changed.add(shardOf(file));
    this.entries.set(file, entry);
  }

  /** Writes the shards that changed, with the entries of these files alone. */
  save(files: readonly string[]): void {
    if (this.changed.size === 0 || !this.usable) return;
    const shards = new Map([...this.changed].map((shard) => [shard, [] as string[]]));
    for (const file of files) if (this.entries.has(file)) shards.get(shardOf(file))?.push(file);
    const temporary = join(this.folder, `${process.pid}.tmp`);
    try {
      mkdirSync(this.folder, { recursive: true });
      const mark = join(this.folder, '.gitignore');
      if (!statSync(mark, { throwIfNoEntry: false })?.size) writeFileSync(mark, '*\n');
      rmSync(temporary, { force: true });
      for (const [shard, members] of shards) {
        const body = Buffer.from(JSON.stringify(this.packed(members)));
        writeFileSync(temporary, Buffer.concat([Buffer.from(this.seal(body)), body]), { flag: 'wx' });
        renameSync(temporary, join(this.folder, `${this.name}-${shard}`));
      }
    } catch {
      // A read-only or full disk: the next run is cold.
    }
  }

  private packed(files: string[]): Shard {
    const entries = files.map((file) => this.entries.get(file) as CacheEntry<Facts>);
    const facts = this.packing.pack(entries.map((entry) => entry.facts));
    return [files, entries.map(({ stamp }) => stamp), entries.map(({ blob }) => blob), facts];
  }

  /**
   * Ties a shard to its bytes, this build, the languages and this very folder. The last keeps a cache that
   * arrives with a commit or an archive from vouching for files.
   */
  private seal(body: Uint8Array): string {
    const { ino, ctimeMs } = statSync(join(this.folder, '.gitignore'));
    const { languages, markers } = this.config.values;
    const context = JSON.stringify([packageText('dist/build-id'), languages, markers, ino, ctimeMs]);
    return createHash('sha1').update(context).update(body).digest('hex');
  }

  private loadShard(shard: number): void {
    try {
      const bytes = readFileSync(join(this.folder, `${this.name}-${shard}`));
      const body = bytes.subarray(SEAL_LENGTH);
      if (bytes.toString('latin1', 0, SEAL_LENGTH) !== this.seal(body)) return;
      const [files, stamps, blobs, packed] = JSON.parse(body.toString()) as Shard;
      this.packing.unpack(packed).forEach((facts, index) => {
        this.entries.set(files[index] as string, {
          stamp: stamps[index] as string,
          blob: blobs[index] as string,
          facts,
        });
      });
    } catch {
      // Missing or damaged: those files are read again.
    }
  }
}

export function fileFactsCache(config: Config): FactsCache<FileFacts | undefined> {
  return new FactsCache(config, 'facts', factsPacking);
}
