import { isAbsolute, relative } from 'node:path';
import { CONFIG_FILE } from '../../../core/config/validate.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { ArqixError } from '../../../core/errors.js';
import { tidyPath } from '../../../core/files/paths.js';

/** Agents spell paths in every way, and often as absolute ones. */
export function pathOf({ config }: Corpus, given: string): string {
  return tidyPath(isAbsolute(given) ? relative(config.root, given) : given);
}

/** The start of paths, in which a final slash counts. */
export function prefixOf(corpus: Corpus, given: string): string {
  const path = pathOf(corpus, given);
  return path !== '' && /[\\/]$/.test(given) ? `${path}/` : path;
}

/** A mistyped path must not pass for one at which all is well. */
export function requireFile({ files, skipped }: Corpus, given: string, matches: (file: string) => boolean): void {
  if (![CONFIG_FILE, ...files.keys(), ...skipped.map(({ path }) => path)].some(matches))
    throw new ArqixError(`arqix reads no file at \`${given}\`; give a path relative to the repository`);
}
