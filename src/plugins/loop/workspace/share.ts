import { mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Tools keep caches here, and fail if they cannot write them. */
const CACHES = /^\.(vite|vite-temp|vitest|cache)$/;
/** Their entries may be relative links into the repository. */
const HOLDS_LINKS = /^(@.*|\.bin)$/;

/**
 * Fills `target` with links to the entries of a shared folder. The top stays writable, and a relative link stays
 * relative, so that a workspace package resolves to the copy's code and not to the user's.
 */
export function linkShared(source: string, target: string): void {
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true }).filter(({ name }) => !CACHES.test(name))) {
    const [from, to] = [join(source, entry.name), join(target, entry.name)];
    if (entry.isDirectory() && HOLDS_LINKS.test(entry.name)) linkShared(from, to);
    else symlinkSync(entry.isSymbolicLink() ? readlinkSync(from) : from, to);
  }
}
