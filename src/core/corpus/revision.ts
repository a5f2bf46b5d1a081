import type { Config } from '../config/config.js';
import { resolveRevision } from '../files/git.js';
import { listTree, readObjects } from '../files/git-objects.js';
import { decodeText } from '../files/read.js';
import { by } from '../text/order.js';
import { fileFactsCache } from './cache.js';
import { Corpus } from './corpus.js';
import { type FileFacts, fileFacts } from './file-facts.js';
import { GENERATED_MARK, Scope } from './scope.js';

/** Reads a commit under today's configuration, without checking anything out. Unchanged files reuse cached facts. */
export async function loadRevision(config: Config, revision: string): Promise<Corpus> {
  const { root } = config;
  const scope = new Scope(config);
  const tree = listTree(root, resolveRevision(root, revision)).filter(({ isLink }) => !isLink);
  const generated = tree.flatMap(({ file }) =>
    file.endsWith(`/${GENERATED_MARK}`) ? file.slice(0, -GENERATED_MARK.length) : [],
  );
  const entries = tree
    .filter(({ file }) => scope.reaches(file) && !generated.some((folder) => file.startsWith(folder)))
    .sort(by(({ file }) => file));

  const cache = process.env.ARQIX_NO_CACHE ? undefined : fileFactsCache(config);
  const files = new Map(
    entries.map(({ file, blob }) => [file, cache?.get(file)?.blob === blob ? cache.get(file)?.facts : undefined]),
  );
  const unknown = entries.filter(({ file }) => !files.get(file));
  const contents = new Map(
    readObjects(
      root,
      unknown.map(({ blob }) => blob),
    ).map((bytes, index) => [unknown[index]?.file as string, bytes as Buffer]),
  );
  for (const [file, bytes] of contents) files.set(file, await fileFacts(file, bytes, scope.languageOf));

  const blobs = new Map(entries.map(({ file, blob }) => [file, blob]));
  const read = (file: string): string => {
    const blob = blobs.get(file);
    return blob ? decodeText(contents.get(file) ?? (readObjects(root, [blob])[0] as Buffer), file) : '';
  };
  return new Corpus({ config, scope, files: files as Map<string, FileFacts>, skipped: [], read });
}
