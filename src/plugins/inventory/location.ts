import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Config } from '../../core/config/config.js';
import { readBytes } from '../../core/files/read.js';

export const WRITE_COMMAND = 'arqix report inventory --write';

export function viewFiles({ reportsDir }: Config): { json: string; summary: string } {
  return { json: posix.join(reportsDir, 'inventory.json'), summary: posix.join(reportsDir, 'inventory.md') };
}

/** Either file will do, so that losing one is drift. A user's own file of that name opts in to nothing. */
export function hasOptedIn(config: Config): boolean {
  const { json, summary } = viewFiles(config);
  const holds = (file: string, sign: string): boolean =>
    existsSync(join(config.root, file)) && readBytes(config.root, file)?.includes(sign) === true;
  return holds(summary, WRITE_COMMAND) || holds(json, '"input_digest"');
}
