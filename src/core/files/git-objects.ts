import { gitBytes } from './git.js';

/** The contents of git objects, named by id or as `COMMIT:PATH`, from one process. `undefined` for one that is missing. */
export function readObjects(root: string, names: readonly string[]): (Buffer | undefined)[] {
  const output = gitBytes(root, ['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''));
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, offset - 1);
  });
}
