import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { literalPattern } from '../../../core/text/patterns.js';

/** Where a Python environment names absolute paths: the first lines of its scripts, and its editable installs. */
const POINTERS = ['bin/*', 'lib/*/site-packages/{*.pth,*.egg-link,__editable__*.py,_*_editable*.py}'];
const MOST_BYTES = 2 ** 16;

/**
 * New texts for the files of a Python environment that lead back to the checkout, by their path in it. Left as they
 * are, they would have a copy's tests import the user's code. `moves` maps old folders to new ones, innermost first.
 */
export function relocatedFiles(environment: string, moves: ReadonlyMap<string, string>): Map<string, string> {
  if (!existsSync(join(environment, 'pyvenv.cfg'))) return new Map();
  const folders = [...moves.keys()].map(literalPattern);
  const pattern = new RegExp(`(?<![\\w./-])(?:${folders.join('|')})(?![\\w.-])`, 'g');
  const texts = globSync(POINTERS, { cwd: environment }).flatMap((file): [string, string][] => {
    const path = join(environment, file);
    // A link may lead to a file that is not the copy's own.
    const bytes = realpathSync(path) === path && statSync(path).size <= MOST_BYTES ? readFileSync(path) : undefined;
    const before = bytes && isUtf8(bytes) ? bytes.toString() : '';
    const after = before.replace(pattern, (folder) => moves.get(folder) ?? folder);
    return after === before ? [] : [[file, after]];
  });
  return new Map(texts);
}
