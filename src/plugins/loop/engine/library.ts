import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { innerPath } from '../../../core/config/settings.js';
import { locateKey } from '../../../core/config/validate.js';
import { ArqixError } from '../../../core/errors.js';
import { readText } from '../../../core/files/read.js';
import { LIMITS } from '../../../core/limits.js';
import { normalised } from '../../../core/text/lines.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { requirementKey, type Spec } from '../spec/spec.js';

const words = z
  .union([z.array(z.string()), z.string().transform((word) => [word])], 'expected a list of texts')
  .default([]);

const schema = z.strictObject({
  version: z.literal(1, 'this arqix reads version 1; upgrade it').default(1),
  file: innerPath.optional(),
  base: z.string('expected the base code as a text'),
  rules: z
    .array(
      z.strictObject({
        id: z.string().regex(/^[^\s·]+$/, 'expected one word'),
        tags: words,
        fr: words,
        slot: z.string(),
        code: z.string(),
      }),
    )
    .default([]),
});

export type RuleLibrary = z.infer<typeof schema> & { path: string };
export type LibraryRule = RuleLibrary['rules'][number];

/** A line that holds nothing but `{{name}}`. */
const SLOT = /^([ \t]*)\{\{\s*([\p{L}\p{N}_-]+)\s*\}\}[ \t]*(?:\n|$)/gmu;

export function libraryPath({ file }: Pick<Spec, 'file'>): string {
  return `${file.replace(/\.md$/i, '')}.rules.toml`;
}

function parseLibrary(text: string, path: string, spec: Spec): RuleLibrary {
  const refuse = (keys: PropertyKey[], message: string): never => {
    throw new ArqixError(message, { ...locateKey(text, keys), file: path, code: 'SPC-004' });
  };
  const parsed = schema.safeParse(parse(text));
  if (!parsed.success) {
    const issue = parsed.error.issues[0] as z.core.$ZodIssue;
    const keys = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
    return refuse(keys, `\`${keys.join('.')}\`: ${issue.message.replace(/^Invalid \w+: /, '')}`);
  }
  const { base, rules } = parsed.data;
  const slots = [...base.matchAll(SLOT)].map(([, , name]) => name as string);
  const ids = new Map(spec.requirements.map(({ id }) => [requirementKey(id), id]));
  for (const [index, rule] of rules.entries()) {
    const { id, slot } = rule;
    if (rules.findIndex((other) => other.id === id) < index)
      refuse(['rules', index, 'id'], `two rules have the id \`${id}\`; rename one`);
    if (!slots.includes(slot))
      refuse(
        ['rules', index, 'slot'],
        `\`base\` has no slot \`${slot}\`${didYouMean(slot, slots, `add a line that holds only {{${slot}}}`)}`,
      );
    rule.fr = rule.fr.map(
      (fr) =>
        ids.get(requirementKey(fr)) ??
        refuse(['rules', index, 'fr'], `${spec.id} has no ${fr}; name one of its requirements`),
    );
  }
  return { ...parsed.data, path };
}

/** The rule library beside a spec, if it has one. */
export function readLibrary(root: string, spec: Spec): RuleLibrary | undefined {
  const path = libraryPath(spec);
  const text = readText(root, path);
  if (text !== null && text.length > LIMITS.configBytes)
    throw new ArqixError(`the file is larger than ${LIMITS.configBytes} bytes; split the spec`, {
      code: 'SPC-004',
      file: path,
    });
  try {
    return text === null ? undefined : parseLibrary(normalised(text), path, spec);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new ArqixError(`this is not valid TOML: ${reason}`, {
      code: 'SPC-004',
      file: path,
      line: error.line,
      column: error.column,
    });
  }
}

/** The base code with these rules in their slots, in the library's order. */
export function assemble({ base, rules }: RuleLibrary, active: readonly string[]): string {
  return base.replace(SLOT, (_, indent: string, name: string) =>
    rules
      .filter(({ id, slot }) => slot === name && active.includes(id))
      .map(({ code }) => `${code.trimEnd().replace(/^(?=.)/gm, indent)}\n`)
      .join(''),
  );
}
