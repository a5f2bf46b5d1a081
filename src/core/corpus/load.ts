import { statSync } from 'node:fs';
import type { Config } from '../config/config.js';
import { readFoundText, readText } from '../files/read.js';
import { markAsWorkingTree } from '../testing/last-run.js';
import { fileFactsCache } from './cache.js';
import { Corpus } from './corpus.js';
import { discover } from './discovery.js';
import type { FileFacts } from './file-facts.js';
import { graphBlobAfter, keepPasses } from './passes.js';
import type { ReadTask } from './read-batch.js';
import { readFiles } from './read-files.js';
import { Scope } from './scope.js';

export interface LoadOptions {
  /** `read` leaves the disk as it is, for a dry run or a command that may yet refuse. */
  cache?: 'update' | 'read' | 'off';
}

/**
 * A file changed this recently can change again without its times showing it, so it is hashed again next time.
 * Whole seconds betray a file system with a coarse clock.
 */
function tickOf(changedAt: number): number {
  return changedAt % 1000 === 0 ? 2000 : 100;
}

/** Reads the working tree. */
export async function loadCorpus(config: Config, options: LoadOptions = {}): Promise<Corpus> {
  const mode = process.env.ARQIX_NO_CACHE ? 'off' : (options.cache ?? 'update');
  const startedAt = Date.now();
  const scope = new Scope(config);
  const { files: paths, skipped } = discover(config.root, scope);
  const cache = mode === 'off' ? undefined : fileFactsCache(config);

  const known = new Map<string, FileFacts | undefined>();
  const stamps = new Map<string, string>();
  const tasks: ReadTask[] = [];
  for (const file of paths) {
    const stats = statSync(`${config.root}/${file}`, { throwIfNoEntry: false });
    if (!stats) continue;
    const stamp = `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}`;
    const entry = cache?.get(file);
    known.set(file, entry?.facts);
    if (entry?.stamp === stamp) continue;
    if (startedAt - stats.ctimeMs > tickOf(stats.ctimeMs)) stamps.set(file, stamp);
    tasks.push({ file, size: stats.size, knownBlob: entry?.blob });
  }
  for (const { file, blob, facts = known.get(file) } of await readFiles(config, tasks)) {
    known.set(file, facts);
    if (facts && blob !== '')
      cache?.set(file, {
        stamp: stamps.get(file) ?? '',
        blob,
        graphBlob: graphBlobAfter(cache.get(file), facts),
        facts,
      });
  }

  const files = known as Map<string, FileFacts>;
  const read = (file: string): string => (files.has(file) ? readFoundText : readText)(config.root, file) ?? '';
  const corpus = new Corpus({ config, scope, files, skipped, read });
  if (cache && mode === 'update' && (config.text !== null || corpus.documents.length > 0)) {
    cache.save(paths);
    keepPasses(corpus, cache);
  }
  markAsWorkingTree(corpus);
  return corpus;
}
