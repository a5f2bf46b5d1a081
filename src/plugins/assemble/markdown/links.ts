import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { folderOf, tidyPath } from '../../../core/files/paths.js';
import type { Edit } from './edits.js';
import type { Target } from './landmarks.js';

const NOT_RELATIVE = /^([a-z][a-z0-9+.-]*:|[#/?]|\{[{%]|$)/i;

/** The repository path that a link in `file` leads to, if it is a relative one. */
export function linkedPath(file: string, url: string): string | undefined {
  if (NOT_RELATIVE.test(url)) return undefined;
  return tidyPath(posix.join(folderOf(file), percentDecoded(url.replace(/[?#].*/s, ''))));
}

/** Escapes only what would end or alter a target, so that other scripts stay readable. */
function encoded(path: string): string {
  const percentEncoded = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return path.replace(/[ \t\n%()<>[\]#?"'&|\\`:]/g, percentEncoded);
}

/** Points a target at `path` as seen from `file`, keeping its query and anchor. */
export function pointedAt(body: string, { start, end, url }: Target, file: string, path: string): Edit {
  // Below a made-up root, so that the working directory plays no part and `..` may lead outside.
  const base = '/_'.repeat(path.split('/').length);
  const relative = posix.relative(posix.join(base, folderOf(file)), posix.join(base, path)) || '.';
  const suffix = /[?#]/.test(url) ? (/\\?(?<!&)[?#].*/s.exec(body.slice(start, end))?.[0] ?? '') : '';
  return { start, end, text: encoded(relative) + (/^[^?#]*\/([?#]|$)/.test(url) ? '/' : '') + suffix };
}

/** Makes the links of a body from `source` lead to the same files when it stands in `page`. */
export function rebaseEdits(body: string, targets: readonly Target[], source: string, page: string): Edit[] {
  if (folderOf(source) === folderOf(page)) return [];
  return targets.flatMap((target) => {
    const path = linkedPath(source, target.url);
    return path === undefined ? [] : pointedAt(body, target, page, path);
  });
}
