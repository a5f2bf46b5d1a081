import * as z from 'zod';
import type { Config } from '../../../core/config/config.js';
import { parseJson, parseJsonLines, readInput } from '../../../core/files/input.js';
import type { ScanContext } from '../context.js';

const paths = z.array(z.string().min(1));
const context = z
  .object({
    gateFiles: paths.optional(),
    requirementText: z.string().optional(),
    holdoutPaths: paths.optional(),
    visibleCases: z.array(z.object({ input: z.unknown(), expected: z.unknown() })).optional(),
  })
  .refine((given) => Object.keys(given).length > 0, 'a context needs `gateFiles`, `holdoutPaths` or `visibleCases`');

// The loop imports this plugin, so its settings are read here by their keys.
const configured = z.object({ loop: z.object({ holdout: paths, protect: paths }) });

/** What the file leaves out comes from `[loop]` in arqix.toml. */
export function readContext(config: Config, file: string | undefined): ScanContext {
  const given = file === undefined ? {} : parseJson(context, readInput(file), file);
  const { holdout = [], protect = [] } = configured.safeParse(config.values).data?.loop ?? {};
  return { gateFiles: protect, holdoutPaths: holdout, visibleCases: [], ...given };
}

const NO_CALL_KEY =
  /^(content|text|(old|new)_str(ing)?|file_text|description|todos|thought|thinking|observation|(aggregated_)?output|std(out|err)|(tool_use_)?result)$/;

/** An event of an agent's stream, less what the agent says, writes or is told: none of that is a read. */
export function callTextOf(event: object): string {
  return (
    JSON.stringify(event, (key, value) => {
      if (value?.type === 'tool_result') return undefined;
      return NO_CALL_KEY.test(key) && !(key === 'content' && Array.isArray(value)) ? undefined : value;
    }) ?? ''
  );
}

const call = z.union(
  [z.string(), z.looseObject({}).transform(callTextOf)],
  'expected a tool call, as a string or an object',
);

/** A JSON array, or JSON Lines. */
export function readTrajectory(file: string): string[] {
  const text = readInput(file);
  return text.trimStart().startsWith('[') ? parseJson(z.array(call), text, file) : parseJsonLines(call, text, file);
}
