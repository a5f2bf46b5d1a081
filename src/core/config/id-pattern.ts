import { runInNewContext } from 'node:vm';
import { ArqixError, systemCodeOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Config } from './config.js';
import type { Kind } from './kinds.js';

const POSIX_CLASSES: Record<string, string> = {
  alnum: 'A-Za-z0-9',
  alpha: 'A-Za-z',
  digit: '0-9',
  lower: 'a-z',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

/** Reads a pattern in the Rust dialect that 0.3 takes, or in JavaScript's. `undefined` if it is invalid. */
export function compileIdPattern(pattern: string): RegExp | undefined {
  const source = pattern
    .replaceAll('(?P<', '(?<')
    .replace(/^(\^?)\(\?i\)/, '$1')
    .replace(/^\\A/, '^')
    .replace(/\\z$/, '$')
    .replace(/\[:(\w+):\]/g, (written, name: string) => POSIX_CLASSES[name] ?? written);
  try {
    return new RegExp(source, (/^\^?\(\?i\)/.test(pattern) ? 'i' : '') + (/\\p\{/i.test(pattern) ? 'u' : ''));
  } catch {
    return undefined;
  }
}

/** Runs matches of a user's pattern, and stops one that backtracks without end. */
export function withinPatternLimit<T>(config: Config, kind: Kind, match: () => T): T {
  try {
    return runInNewContext('match()', { match }, { timeout: LIMITS.patternSeconds * 1000 });
  } catch (error) {
    if (systemCodeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const message = `this id-pattern needs more than ${LIMITS.patternSeconds} seconds; write it without a repetition inside a repetition`;
    throw new ArqixError(message, { code: 'CFG-001', ...config.locate('kinds', kind.name, 'id-pattern') });
  }
}
