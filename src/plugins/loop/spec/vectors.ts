import * as z from 'zod';
import { didYouMean } from '../../../core/text/suggest.js';
import { jsonValueOf, readJsonBlock } from './json-block.js';
import { type Block, mayBeJson, type Outline, type Problem } from './outline.js';

export interface Vector {
  name: string;
  /** Ids of the requirements that it tests. */
  fr: string[];
  input: unknown;
  expected: unknown;
  holdout: boolean;
  line: number;
}

const shape = {
  name: z.string('expected a text').trim().min(1, 'expected a text'),
  fr: z.union([z.string(), z.array(z.string())], 'expected an id such as "FR-1", or a list of them'),
  input: z.custom((value) => value !== undefined, 'is missing'),
  expected: z.custom((value) => value !== undefined, 'is missing'),
  holdout: z.boolean('expected true or false').default(false),
  note: z.string('expected a text').optional(),
};
// Strict, because a misspelt `holdout` would show the vector to a provider.
const vectorSchema = z.strictObject(shape, 'expected an object {name, fr, input, expected}');

export function vectorBlocks({ blocks }: Outline): Block[] {
  return blocks.filter((block) => {
    if (!mayBeJson(block)) return false;
    const isInSection = block.sections.some((name) => /acceptance|vector/.test(name));
    return (isInSection && /^\s*\[/.test(block.text)) || (/\bexpected\b/.test(block.text) && /\bfr\b/.test(block.text));
  });
}

function messageOf(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'unrecognized_keys') return `a vector's \`${issue.path.join('.') || 'value'}\`: ${issue.message}`;
  const key = issue.keys[0] as string;
  return `a vector has the unknown key \`${key}\`${didYouMean(key, Object.keys(shape), 'remove it, or call it `note`')}`;
}

export function readVectors(block: Block, problems: Problem[]): Vector[] {
  const json = readJsonBlock(block);
  if ('message' in json) {
    problems.push(json);
    return [];
  }
  return (json.root.type === 'array' ? (json.root.children ?? []) : [json.root]).flatMap((node) => {
    const [parsed, line] = [vectorSchema.safeParse(jsonValueOf(node)), json.lineOf(node)];
    if (!parsed.success) {
      problems.push(...parsed.error.issues.map((issue) => ({ line, message: messageOf(issue) })));
      return [];
    }
    const { name, fr, input, expected, holdout } = parsed.data;
    return { name, fr: [fr].flat().flatMap((ids) => ids.match(/[^\s,;]+/g) ?? []), input, expected, holdout, line };
  });
}

/** A JSON list with one vector on each line. */
export function vectorsJson(vectors: readonly Vector[]): string {
  const lines = vectors.map(({ name, fr, input, expected }) =>
    JSON.stringify({ name, fr: fr.length === 1 ? fr[0] : fr, input, expected }),
  );
  return `[\n${lines.map((line) => `  ${line}`).join(',\n')}\n]`;
}
