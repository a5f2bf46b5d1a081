import * as z from 'zod';
import { leavesFolder, tidyPath } from '../files/paths.js';

/** A table of arqix.toml that one plugin owns. */
export interface Settings<T> {
  /** Dotted, such as `policies.verify`. */
  key: string;
  /** Parses `{}` when the table is absent. Use `z.strictObject`, so that an unknown key gets its warning. */
  schema: z.ZodType<T>;
  /** Folders that the plugin fills. Their Markdown is never read as documents. */
  generatedFolders?(value: T): string[];
}

export function defineSettings<T>(settings: Settings<T>): Settings<T> {
  return settings;
}

/** A path inside the repository, tidied. */
export const innerPath: z.ZodType<string, string> = z
  .string()
  .refine((path) => !leavesFolder(path), 'must be a relative path inside the repository')
  .overwrite(tidyPath);
