import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { ArqixError } from '../errors.js';

// Paths in the model are relative to the repository and use `/`. The repository itself is ``.

export function toPosix(path: string): string {
  return path.replaceAll(sep, '/');
}

/** Folds `.`, `..` and a trailing `/`. */
export function tidyPath(path: string): string {
  const tidy = posix.normalize(path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  return tidy === '.' ? '' : tidy;
}

/** Whether the text of a path leads out of the folder that it is relative to. */
export function leavesFolder(path: string): boolean {
  return /^(\/|[A-Za-z]:|\.\.(\/|$))/.test(tidyPath(path));
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Outermost first. */
export function foldersAbove(file: string): string[] {
  const folder = folderOf(file);
  return folder === '' ? [] : [...foldersAbove(folder), folder];
}

/** Whether a path is inside the repository with all symbolic links resolved. It need not exist. */
export function staysInside(root: string, path: string): boolean {
  let existing = resolve(root, path);
  while (!existsSync(existing)) {
    if (isBrokenLink(existing)) return false;
    existing = dirname(existing);
  }
  const fromRoot = relative(realpathSync.native(root), realpathSync.native(existing));
  return !isAbsolute(fromRoot) && !leavesFolder(fromRoot);
}

/** With the links resolved in the part that exists. */
export function realPath(absolute: string): string {
  return existsSync(absolute) ? realpathSync(absolute) : join(realPath(dirname(absolute)), basename(absolute));
}

function isBrokenLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** The absolute form of a repository path, refused if it leads outside. */
export function contained(root: string, path: string): string {
  if (leavesFolder(path) || !staysInside(root, path)) {
    throw new ArqixError(`\`${path}\` leads outside the repository; use a path inside it, with no link that leaves it`);
  }
  return join(root, path);
}

/** As `contained`, and never among git's own files. */
export function writable(root: string, path: string): string {
  if (/(^|\/)\.git(\/|$)/i.test(tidyPath(path)))
    throw new ArqixError(`\`${path}\` belongs to git; write somewhere else`);
  return contained(root, path);
}

/** A path from the command line as a repository path: relative to the working directory, or to the root from outside. */
export function repositoryPath(root: string, argument: string): string {
  const base = staysInside(root, process.cwd()) ? process.cwd() : root;
  const path = tidyPath(toPosix(relative(root, resolve(base, argument))));
  contained(root, path);
  return path;
}
