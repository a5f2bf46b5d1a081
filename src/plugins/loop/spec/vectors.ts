import type { Node } from 'jsonc-parser';
import * as z from 'zod';
import { nearest } from '../../../core/text/suggest.js';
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
};
const vectorSchema = z.looseObject(shape, 'expected an object {name, fr, input, expected}').check((context) => {
  // Other keys are the author's own, but a misspelt `holdout` would show the vector to a provider.
  const meansHoldout = (key: string): boolean =>
    nearest(key, ['holdout']) !== undefined || /^(is.?)?(h[eo]ld|hidden|secret|private|visible)/i.test(key);
  const key = Object.keys(context.value).find((name) => name !== 'holdout' && meansHoldout(name));
  if (key)
    context.issues.push({ code: 'custom', path: [key], input: key, message: 'has no effect; did you mean `holdout`?' });
});

export function vectorBlocks({ blocks }: Outline): Block[] {
  return blocks.filter((block) => {
    const { type, text, sections } = block;
    const isInSection = sections.some((name) => /acceptance|vector/.test(name));
    if (isInSection && mayBeJson(block) && /^\s*\[/.test(text)) return true;
    return type === 'code' && /\bexpected["”']\s*:/.test(text) && /\bfr["”']\s*:/.test(text);
  });
}

function messageOf({ path, message }: z.core.$ZodIssue): string {
  return `a vector's \`${path.join('.') || 'value'}\`: ${message}`;
}

/** A list of vectors, one vector, or an object whose only key holds the list. */
function vectorNodes(root: Node): Node[] {
  const list = root.type === 'object' && root.children?.length === 1 ? root.children[0]?.children?.[1] : root;
  return list?.type === 'array' ? (list.children ?? []) : [root];
}

export function readVectors(block: Block, problems: Problem[]): Vector[] {
  const json = readJsonBlock(block);
  if ('message' in json) {
    problems.push(json);
    return [];
  }
  return vectorNodes(json.root).flatMap((node) => {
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
