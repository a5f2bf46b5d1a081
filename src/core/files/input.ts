import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ParseError } from 'jsonc-parser';
import type * as z from 'zod';
import { ArqixError, messageOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import { normalised, positionFinder } from '../text/lines.js';
import { decodeText, reasonOf } from './read.js';

/** The bytes of a file that the user names as input. It is only read, so it may lie outside the repository. */
export function readInputBytes(path: string, file: string = path): Buffer {
  try {
    if (statSync(path).size <= LIMITS.fileBytes) return readFileSync(path);
  } catch (error) {
    throw new ArqixError(`cannot read the file: ${reasonOf(error)}; check the path`, { file });
  }
  throw new ArqixError(`the file is larger than ${LIMITS.fileBytes} bytes; split it`, { file });
}

/** Its text, with LF ends and no byte order mark. */
export function readInput(path: string, file: string = path): string {
  return normalised(decodeText(readInputBytes(path, file), file));
}

/** Stops at the first value that does not fit, and names its key. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, where: { file: string; line?: number }): T {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (!issue) return data as T;
  const key = issue.path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
  const reason = issue.message.replace(/^Invalid \w+: /, '');
  throw new ArqixError(key ? `\`${key.replace(/^\./, '')}\`: ${reason}` : reason, where);
}

/** `line` is where the text starts in the file. */
export function parseJson<T>(schema: z.ZodType<T>, text: string, file: string, line?: number): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // JSON.parse gives a position for only some of its errors. The other parser loads only now, to keep start-up quick.
    const { parse } = createRequire(import.meta.url)('jsonc-parser') as typeof import('jsonc-parser');
    const faults: ParseError[] = [];
    parse(text, faults, { disallowComments: true });
    const at = positionFinder(text)(faults[0]?.offset ?? 0).line + (line ?? 1) - 1;
    const reason = messageOf(error).replace(/ in JSON at .*|, (\.\.\.)?".*/s, '');
    throw new ArqixError(`this is not valid JSON: ${reason}`, { file, line: at });
  }
  return checked(schema, value, { file, line });
}

/** One value on each line that is not blank. */
export function parseJsonLines<T>(schema: z.ZodType<T>, text: string, file: string): T[] {
  return text.split('\n').flatMap((row, index) => (row.trim() === '' ? [] : [parseJson(schema, row, file, index + 1)]));
}
