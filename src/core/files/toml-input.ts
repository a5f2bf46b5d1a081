import type * as z from 'zod';
import { parseToml } from '../config/validate.js';
import { ArqixError } from '../errors.js';
import { checked } from './input.js';

/** Reads a TOML text other than the configuration. */
export function parseTomlInput<T>(schema: z.ZodType<T>, text: string, file: string): T {
  try {
    return checked(schema, parseToml(text), { file });
  } catch (error) {
    if (!(error instanceof ArqixError)) throw error;
    throw new ArqixError(error.message, { file, line: error.findings[0]?.line });
  }
}
