import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { FactsCache } from '../../core/corpus/cache.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import type { Write } from '../../core/files/plan.js';
import { type Content, writeOutput } from '../assemble/index.js';

function stampOf(absolute: string): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = lstatSync(absolute);
    return `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
  } catch {
    return 'absent';
  }
}

/** Makes the folder hold these files. One that is untouched since it was last written with this content is not read. */
export async function writeSite(
  corpus: Corpus,
  folder: string,
  files: Map<string, Content>,
  dryRun: boolean,
): Promise<Write[]> {
  const written = process.env.ARQIX_NO_CACHE ? undefined : new FactsCache<null>(corpus.config, 'site-files');
  const absolute = (path: string): string => `${corpus.config.root}/${folder}/${path}`;
  const [kept, due, digests] = [new Set<string>(), new Map<string, Content>(), new Map<string, string>()];
  for (const [path, content] of files) {
    const [digest, last] = [createHash('sha1').update(content).digest('hex'), written?.get(path)];
    if (last?.blob === digest && last.stamp === stampOf(absolute(path))) kept.add(path);
    else {
      due.set(path, content);
      digests.set(path, digest);
    }
  }
  const changes = await writeOutput(corpus, { folder, files: due, kept, chosenBy: '--out' }, { dryRun });
  if (dryRun) return changes;
  for (const [path, blob] of digests) written?.set(path, { blob, stamp: stampOf(absolute(path)), facts: null });
  written?.save([...files.keys()]);
  return changes;
}
