import { memoized } from '../../../core/collections.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { CLASSES } from '../../../core/graph/terms.js';
import { splitLines } from '../../../core/text/lines.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { candidateFiles } from '../places.js';
import { type Contract, contractOf } from './contract.js';
import { blocksUnder, type Outline, outlineOf, type Problem, stemOf } from './outline.js';
import { readVectors, type Vector, vectorBlocks, vectorsJson } from './vectors.js';

export interface SpecRequirement {
  id: string;
  text: string;
  line: number;
}

export interface Spec {
  file: string;
  id: string;
  name: string;
  goal: string;
  contract?: Contract;
  requirements: SpecRequirement[];
  vectors: Vector[];
  isRetired: boolean;
  /** What keeps it from being read as it was meant. */
  problems: Problem[];
}

const TITLE = /^spec\s+([^\s:·]+)\s*(?:[·:|–—-]\s*(.+))?$/i;
const REQUIREMENT = /^(?:\[[ xX]\]\s*)?[*_`[]*(FR[-‑–]\d+(?:\.\d+)*[a-z]?)\b[*_`\]]*\s*[:：.)–—-]?[*_]*\s*(.*)$/is;
const LIKE_A_REQUIREMENT = /^[^\p{L}\p{N}]*FR[\s_\p{Pd}]*(\d+(?:\.\d+)*[a-z]?)\b[*_`\]]*\s*(?:[:：)–—]|[.-]\s)/iu;

/** Equal for two spellings of one requirement's id. */
export function requirementKey(id: string): string {
  return id.toUpperCase().replace(/[‑–]/, '-');
}

function requirementsOf(outline: Outline): SpecRequirement[] {
  const inSection = blocksUnder(outline, /requirement/);
  const find = (blocks: Outline['blocks']): SpecRequirement[] =>
    blocks.flatMap(({ type, text, line }) => {
      const match = type === 'item' ? REQUIREMENT.exec(text) : null;
      return match ? { id: match[1] as string, text: (match[2] as string).replace(/\s+/g, ' '), line } : [];
    });
  // Notes may start a bullet with an id too, so the section counts alone where there is one.
  const declared = find(inSection);
  return declared.length > 0 ? declared : find(outline.blocks);
}

/** A requirement that is typed amiss would be in no gate, and a run could end green without it. */
function unreadRequirements(outline: Outline, read: readonly SpecRequirement[]): Problem[] {
  const numbers = new Set(read.map(({ id }) => requirementKey(id).slice('FR-'.length)));
  return blocksUnder(outline, /requirement/)
    .filter(({ type }) => type !== 'code')
    .flatMap(({ text, line }) =>
      splitLines(text).flatMap((row, index) => {
        const number = LIKE_A_REQUIREMENT.exec(row)?.[1]?.toUpperCase();
        const message = `this requirement is not read; give it a bullet of its own, as \`- FR-${number}: what must hold\``;
        return number === undefined || numbers.has(number) ? [] : { line: line + index, message };
      }),
    );
}

function repeats<T extends { line: number }>(items: T[], keyOf: (item: T) => string, what: string): Problem[] {
  const first = new Map(items.toReversed().map((item) => [keyOf(item), item]));
  return items
    .filter((item) => first.get(keyOf(item)) !== item)
    .map((item) => ({
      line: item.line,
      message: `line ${first.get(keyOf(item))?.line} has this ${what} already; give each its own`,
    }));
}

function structureProblems({ contract, requirements, vectors }: Spec): Problem[] {
  const ids = requirements.map(({ id }) => id);
  const problems = [
    ...repeats(requirements, ({ id }) => requirementKey(id), 'id'),
    ...repeats(vectors, ({ name }) => name, "vector's name"),
  ];
  const add = (line: number, message: string): number => problems.push({ line, message });
  if (!contract) add(1, 'the spec names no function; add a section `Contract` with `name(input) -> result`');
  if (ids.length === 0) add(1, 'the spec has no requirement; add bullets such as `- FR-1: what must hold`');
  for (const { id, text, line } of requirements) if (text === '') add(line, `${id} says nothing; state what must hold`);
  for (const { fr, line } of ids.length > 0 ? vectors : []) {
    if (fr.length === 0) add(line, 'this vector names no requirement; put its id in `fr`');
    for (const id of fr.filter((named) => !ids.includes(named)))
      add(line, `this vector tests ${id}, which the spec does not have${didYouMean(id, ids, 'add its bullet')}`);
  }
  return problems;
}

function specFrom(outline: Outline, file: string): Spec {
  const { frontmatter } = outline;
  const [, titleId, titleName] = TITLE.exec(outline.title ?? '') ?? [];
  const { slug, meta } = (frontmatter?.fields ?? {}) as { slug?: unknown; meta?: Record<string, unknown> | null };
  const requirements = requirementsOf(outline);
  const spelling = new Map(requirements.map(({ id }) => [requirementKey(id), id]));
  const problems: Problem[] = [];
  const spec: Spec = {
    file,
    id: frontmatter?.id ?? titleId ?? stemOf(file),
    name: titleName ?? (typeof slug === 'string' ? slug : stemOf(file)),
    goal: blocksUnder(outline, /^(\d+\.?\s*)?goal\b/)
      .map(({ text }) => text)
      .join('\n\n'),
    contract: contractOf(outline),
    requirements,
    vectors: vectorBlocks(outline)
      .flatMap((block) => readVectors(block, problems))
      .map((vector) => ({ ...vector, fr: vector.fr.map((id) => spelling.get(requirementKey(id)) ?? id) })),
    isRetired: meta?.['lifecycle-status'] === 'retired',
    problems,
  };
  problems.push(...unreadRequirements(outline, requirements), ...structureProblems(spec));
  return spec;
}

// arqix:implements REQ-LOOP-10
export function parseSpec(text: string, file: string): Spec {
  return specFrom(outlineOf(text), file);
}

function isMeantAsSpec(outline: Outline): boolean {
  if (outline.frontmatter?.types.includes(`${CLASSES}spec`)) return true;
  if (requirementsOf(outline).length === 0) return /^SPEC \S+ ·/.test(outline.title ?? '');
  return vectorBlocks(outline).length > 0 || (TITLE.test(outline.title ?? '') && contractOf(outline) !== undefined);
}

/** In order of path. */
export const specsOf: (corpus: Corpus) => Spec[] = memoized((corpus: Corpus) =>
  candidateFiles(corpus, 'spec').flatMap((file) => {
    if (corpus.files.get(file)?.problems.some(({ type }) => type === 'unreadable')) return [];
    const outline = outlineOf(corpus.read(file));
    return isMeantAsSpec(outline) ? specFrom(outline, file) : [];
  }),
);

/** The spec's text without some vectors. A block is written anew, so that no comment or unreadable vector remains. */
export function withoutVectors(text: string, isHidden: (vector: Vector) => boolean): string {
  const lines = splitLines(text);
  let hasChanged = false;
  for (const block of vectorBlocks(outlineOf(text)).toReversed()) {
    const problems: Problem[] = [];
    const vectors = readVectors(block, problems);
    if (!vectors.some(isHidden) && (problems.length === 0 || !/hold.?out/i.test(block.text))) continue;
    const margin = /^[\s>]*/.exec(lines[block.line - 1] ?? '')?.[0] ?? '';
    const shown = splitLines(vectorsJson(vectors.filter((vector) => !isHidden(vector))));
    lines.splice(block.line - 1, splitLines(block.text).length - 1, ...shown.map((line) => margin + line));
    hasChanged = true;
  }
  return hasChanged ? lines.join('\n') : text;
}
