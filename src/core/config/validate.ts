import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { ArqixError, stopAt } from '../errors.js';
import type { Finding, Location } from '../findings/finding.js';
import { splitLines } from '../text/lines.js';
import { didYouMean } from '../text/suggest.js';
import { coreShape } from './schema.js';
import type { Settings } from './settings.js';

export const CONFIG_FILE = 'arqix.toml';

export const pluginList = z
  .array(z.string().min(1))
  .default([])
  .describe('Plugins to load: paths that start with ./, or installed packages. A plugin is code, and runs as you');

type Path = readonly PropertyKey[];
type Table = Record<PropertyKey, unknown>;

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((table, key) => (table as Table | undefined)?.[key], value);
}

function tryParse(text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** The TOML library keeps no positions, so this finds the first line with which the key exists. */
export function locateKey(text: string, path: Path): Location {
  const lines = splitLines(text);
  let statementStart = 0;
  for (let end = 1; end <= lines.length; end++) {
    const table = tryParse(lines.slice(0, end).join('\n'));
    if (table === undefined) continue;
    if (valueAt(table, path) !== undefined) {
      return { file: CONFIG_FILE, line: statementStart + 1, column: (lines[statementStart]?.search(/\S/) ?? 0) + 1 };
    }
    statementStart = end;
  }
  return path.length > 1 ? locateKey(text, path.slice(0, -1)) : { file: CONFIG_FILE, line: 1, column: 1 };
}

/** One schema for the whole file: core's keys, and each plugin's table at its dotted key. */
export function configSchema(settings: readonly Settings<unknown>[]): z.ZodType {
  const tablesBelow = (prefix: string): Record<string, z.ZodType> => {
    const below = settings.filter(({ key }) => key.startsWith(prefix));
    const names = below.map(({ key }) => key.slice(prefix.length).split('.')[0] as string);
    return Object.fromEntries(
      names.map((name) => {
        const own = below.find(({ key }) => key === prefix + name)?.schema;
        const table = own ?? z.strictObject(tablesBelow(`${prefix}${name}.`));
        return [name, table.safeParse({}, { jitless: true }).success ? table.prefault({}) : table.optional()];
      }),
    );
  };
  return z.strictObject({ ...coreShape, plugins: pluginList, ...tablesBelow('') });
}

interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema;
  items?: JsonSchema;
}

/** In draft 7, which is what TOML editors read. */
export function jsonSchemaOf(schema: z.ZodType): object {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', target: 'draft-7' });
}

function knownKeys(schema: z.ZodType, path: Path): string[] {
  const whole = jsonSchemaOf(schema) as JsonSchema;
  const table = path.reduce<JsonSchema | undefined>(
    (node, key) => node?.properties?.[String(key)] ?? node?.items ?? node?.additionalProperties,
    whole,
  );
  return Object.keys(table?.properties ?? {});
}

export function parseToml(text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    const where = { code: 'CFG-001', file: CONFIG_FILE, line: error.line, column: error.column };
    throw new ArqixError(`this is not valid TOML: ${reason}`, where);
  }
}

/** Stops on invalid TOML or a wrong value. An unknown key is dropped, with a warning. */
export function validateConfig(text: string, schema: z.ZodType): { values: unknown; warnings: Finding[] } {
  const written = parseToml(text);
  // Compiling a schema costs more than it saves on one file.
  const result = schema.safeParse(written, { jitless: true });
  if (result.success) return { values: result.data, warnings: [] };

  const [warnings, errors]: [Finding[], Finding[]] = [[], []];
  for (const issue of result.error.issues) {
    if (issue.code !== 'unrecognized_keys') {
      const message = `\`${issue.path.join('.')}\`: ${issue.message.replace(/^Invalid \w+: /, '')}`;
      errors.push({ code: 'CFG-001', severity: 'error', message, ...locateKey(text, issue.path) });
      continue;
    }
    for (const key of issue.keys) {
      const path = [...issue.path, key];
      const advice = didYouMean(key, knownKeys(schema, issue.path), 'remove it');
      const message = `unknown key \`${path.join('.')}\` has no effect${advice}`;
      warnings.push({ code: 'CFG-002', severity: 'warning', message, ...locateKey(text, path) });
      delete (valueAt(written, issue.path) as Table)[key];
    }
  }
  stopAt(errors);
  return { values: schema.parse(written), warnings };
}
