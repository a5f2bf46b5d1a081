import * as z from 'zod';
import { memoized } from '../../core/collections.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError } from '../../core/errors.js';
import { repositoryPath } from '../../core/files/paths.js';
import { readText } from '../../core/files/read.js';
import { bodyOf } from '../../core/frontmatter/block.js';
import { didYouMean, nearest } from '../../core/text/suggest.js';
import { candidateFiles, folderOfKind } from './places.js';
import { jsonValueOf, readJsonBlock } from './spec/json-block.js';
import { blocksUnder, mayBeJson, outlineOf, type Problem, stemOf } from './spec/outline.js';

export const IDENTIFIER_STYLES = ['snake_case', 'camelCase'] as const;
export type IdentifierStyle = (typeof IDENTIFIER_STYLES)[number];

export interface Skill {
  id: string;
  file: string;
  version?: string | number;
  /** For the prompt. */
  directive: string;
  /** For the rule engine. */
  preloadTags: string[];
  identifierStyle?: IdentifierStyle;
  problems: Problem[];
}

const machineShape = {
  skill: z.string().optional(),
  version: z.union([z.string(), z.number()]).optional(),
  preload_tags: z.union([z.array(z.string()), z.string()], 'expected a list of tags').default([]),
  identifier_style: z.enum(IDENTIFIER_STYLES).optional(),
};

/** Other tools may keep keys here too, so only a near miss is an error. */
const machineSchema = z.looseObject(machineShape).check((context) => {
  for (const key of Object.keys(context.value).filter((name) => !Object.hasOwn(machineShape, name))) {
    const meant = nearest(key, ['preload_tags', 'identifier_style']);
    if (meant)
      context.issues.push({
        code: 'custom',
        path: [key],
        input: key,
        message: `has no effect; did you mean \`${meant}\`?`,
      });
  }
});

function problemOf({ path, message }: z.core.$ZodIssue): string {
  return `\`${path.join('.') || 'the machine section'}\`: ${message.replace(/^Invalid \w+: /, '')}`;
}

function parseSkill(text: string, file: string): Skill {
  const outline = outlineOf(text);
  const block = blocksUnder(outline, /^machine\b/).find(mayBeJson);
  const json = block && readJsonBlock(block);
  const problems = json && 'message' in json ? [json] : [];
  const machine = machineSchema.safeParse(json && 'root' in json ? jsonValueOf(json.root) : {});
  problems.push(
    ...(machine.error?.issues ?? []).map((issue) => ({ line: block?.line ?? 1, message: problemOf(issue) })),
  );

  if (text.trim() === '') problems.push({ line: 1, message: 'the skill is empty; write its directive, or delete it' });
  const directive = blocksUnder(outline, /^directive\b/).map(({ type, text: part }) =>
    type === 'item' ? `- ${part}` : part,
  );
  const name = stemOf(file) === 'SKILL' ? (file.split('/').at(-2) ?? 'SKILL') : stemOf(file);
  return {
    id:
      machine.data?.skill ??
      /^skill\s*[·:]\s*(\S+)$/i.exec(outline.title ?? '')?.[1] ??
      outline.frontmatter?.id ??
      name,
    file,
    // A skill written for another tool has no such section, and is a directive as a whole.
    directive: (directive.length > 0 ? directive.join('\n\n') : bodyOf(text)).trim(),
    version: machine.data?.version,
    preloadTags: [machine.data?.preload_tags ?? []].flat(),
    identifierStyle: machine.data?.identifier_style,
    problems,
  };
}

export const skillsOf: (corpus: Corpus) => Skill[] = memoized((corpus: Corpus) =>
  candidateFiles(corpus, 'skill')
    .filter((file) => !/(^|\/)(readme|index)\.md$/i.test(file))
    .filter((file) => !corpus.files.get(file)?.problems.some(({ type }) => type === 'unreadable'))
    .map((file) => parseSkill(corpus.read(file), file)),
);

function skillAt(root: string, path: string): Skill | undefined {
  const file = repositoryPath(root, path);
  const text = readText(root, file);
  return text === null ? undefined : parseSkill(text, file);
}

/** By id or path. A skill that cannot be read is refused. */
export function findSkill(corpus: Corpus, word: string): Skill {
  const skills = skillsOf(corpus);
  const isNamed = ({ id, file }: Skill): boolean =>
    [id, stemOf(file), corpus.documentAt(file)?.id].some((name) => name?.toLowerCase() === word.toLowerCase());
  const skill = /\.md$/i.test(word) ? skillAt(corpus.config.root, word) : skills.find(isNamed);
  if (!skill) {
    const ids = skills.map(({ id }) => id);
    const advice = `put it in ${folderOfKind(corpus.config, 'skill')}/, or give its path`;
    throw new ArqixError(`there is no skill \`${word}\`${didYouMean(word, ids, advice)}`);
  }
  const [problem] = skill.problems;
  if (problem) throw new ArqixError(problem.message, { code: 'SKL-001', file: skill.file, line: problem.line });
  return skill;
}
