import type { Config } from '../config/config.js';
import { CacheFolder } from './cache-folder.js';
import type { FileFacts } from './file-facts.js';
import { factsPacking, type Packing } from './packed-facts.js';

export interface CacheEntry<Facts> {
  /** Size, times and inode. Empty if the file was too young for them to prove anything. */
  stamp: string;
  blob: string;
  /** An earlier content of the file that gave the graph the same. */
  graphBlob?: string;
  facts: Facts;
}

type Shard = [files: string[], stamps: string[], blobs: string[], graphBlobs: string[], facts: unknown];

const SHARDS = 16;

function shardOf(file: string): number {
  let sum = 0;
  for (let index = 0; index < file.length; index++) sum += file.charCodeAt(index);
  return sum % SHARDS;
}

/** Facts by path, in shards, so that one edit rewrites little. */
export class FactsCache<Facts> {
  private readonly folder: CacheFolder;
  private readonly entries = new Map<string, CacheEntry<Facts>>();
  private readonly changed = new Set<number>();

  constructor(
    config: Config,
    private readonly name: string,
    private readonly packing: Packing<Facts> = { pack: (items) => items, unpack: (items) => items as Facts[] },
  ) {
    this.folder = new CacheFolder(config);
    for (let shard = 0; shard < SHARDS; shard++) this.loadShard(shard);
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
    if (this.changed.size === 0) return;
    const shards = new Map([...this.changed].map((shard) => [shard, [] as string[]]));
    for (const file of files) {
      const members = shards.get(shardOf(file));
      if (members && this.entries.has(file)) members.push(file);
    }
    for (const [shard, members] of shards) this.folder.write(`${this.name}-${shard}`, this.packed(members));
  }

  private packed(files: string[]): Shard {
    const entries = files.map((file) => this.entries.get(file) as CacheEntry<Facts>);
    return [
      files,
      entries.map(({ stamp }) => stamp),
      entries.map(({ blob }) => blob),
      entries.map(({ graphBlob }) => graphBlob ?? ''),
      this.packing.pack(entries.map(({ facts }) => facts)),
    ];
  }

  private loadShard(shard: number): void {
    const stored = this.folder.read(`${this.name}-${shard}`) as Shard | undefined;
    if (!stored) return;
    const [files, stamps, blobs, graphBlobs, packed] = stored;
    this.packing.unpack(packed).forEach((facts, index) => {
      this.entries.set(files[index] as string, {
        stamp: stamps[index] as string,
        blob: blobs[index] as string,
        graphBlob: graphBlobs[index] || undefined,
        facts,
      });
    });
  }
}

export function fileFactsCache(config: Config): FactsCache<FileFacts | undefined> {
  return new FactsCache(config, 'facts', factsPacking);
}
