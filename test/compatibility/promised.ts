import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PROJECT } from '../support/repo.ts';

/** Every line of the list must still be true, and every true line listed. `--update` adds lines, and cannot remove one. */
export async function expectPromisesKept(name, lines) {
  const file = join(PROJECT, 'test/compatibility/promised', name);
  const promised = existsSync(file) ? readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  const current = new Set(lines);
  expect(promised.filter((line) => !current.has(line))).toEqual([]);
  await expect(`${[...current].sort().join('\n')}\n`).toMatchFileSnapshot(file);
}
