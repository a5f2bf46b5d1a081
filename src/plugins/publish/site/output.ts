import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { FactsCache } from '../../../core/corpus/cache.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Write } from '../../../core/files/plan.js';
import { type Content, writeOutput } from '../../assemble/index.js';

export interface SiteFile {
  /** Stands for all that the file is made from. While it stays the same, the file is not made again. */
  basis?: string;
  make(): Content;
}

function stampOf(absolute: string, { basis = '' }: SiteFile): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = lstatSync(absolute);
    return `${size}:${mtimeMs}:${ctimeMs}:${ino} ${basis}`;
  } catch {
    return 'absent';
  }
}

const withoutBasis = (stamp: string): string | undefined => stamp.split(' ')[0];

/** Makes the folder hold these files. One that is untouched since it was last written with this content is not read. */
export async function writeSite(
  corpus: Corpus,
  folder: string,
  files: Map<string, SiteFile>,
  dryRun: boolean,
): Promise<Write[]> {
  const written = process.env.ARQIX_NO_CACHE ? undefined : new FactsCache<null>(corpus.config, 'site-files');
  const absolute = (path: string): string => `${corpus.config.root}/${folder}/${path}`;
  const [kept, due] = [new Set<string>(), new Map<string, Content>()];
  const made: { path: string; file: SiteFile; blob: string }[] = [];
  for (const [path, file] of files) {
    const last = written?.get(path);
    const stamp = last ? stampOf(absolute(path), file) : '';
    if (file.basis !== undefined && last?.stamp === stamp) {
      kept.add(path);
      continue;
    }
    const content = file.make();
    // A first build, which in CI is every build, has nothing to compare with.
    const blob = last ? createHash('sha1').update(content).digest('hex') : '';
    if (last?.blob === blob && withoutBasis(last.stamp) === withoutBasis(stamp)) {
      kept.add(path);
      written?.set(path, { blob, stamp, facts: null });
    } else {
      due.set(path, content);
      made.push({ path, file, blob });
    }
  }
  const changes = await writeOutput(corpus, { folder, files: due, kept, chosenBy: '--out' }, { dryRun });
  if (dryRun) return changes;
  for (const { path, file, blob } of made)
    written?.set(path, { blob, stamp: stampOf(absolute(path), file), facts: null });
  written?.save([...files.keys()]);
  return changes;
}
