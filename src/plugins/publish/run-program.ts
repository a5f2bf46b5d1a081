import { spawnSync } from 'node:child_process';
import { ArqixError, systemCodeOf } from '../../core/errors.js';
import type { Location } from '../../core/findings/finding.js';

export interface Program {
  words: string[];
  /** Where it is configured. */
  where?: Location;
  /** What to do if it is not installed, or if it ends with one of these codes. */
  advice: { missing: string } & Record<number, string>;
  /** Sends its output to stderr, so that stdout holds JSON alone. */
  keepsStdoutClean: boolean;
}

/** Runs a user's program in the repository, without a shell. Its messages reach the user as they are. */
export function runProgram(root: string, { words, where, advice, keepsStdoutClean }: Program): void {
  const [program = '', ...args] = words;
  const { error, status, signal } = spawnSync(program, args, { cwd: root, stdio: [0, keepsStdoutClean ? 2 : 1, 2] });
  if (error) {
    const reason =
      systemCodeOf(error) === 'ENOENT'
        ? `it was not found; ${advice.missing}`
        : `${error.message}; check that it is executable`;
    throw new ArqixError(`cannot run \`${program}\`: ${reason}`, where);
  }
  if (status === 0) return;
  const ending = status === null ? `was stopped by ${signal}` : `exited with ${status}`;
  throw new ArqixError(`\`${program}\` ${ending}; ${advice[status ?? 0] ?? 'see its messages above'}`, where);
}
