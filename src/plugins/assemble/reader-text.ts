import type { Corpus } from '../../core/corpus/corpus.js';
import type { Document } from '../../core/corpus/document.js';
import { stopAt } from '../../core/errors.js';
import { isCode, linesOfBlocks, parseBody } from '../../core/markdown/blocks.js';
import { distinctFaults } from './build.js';
import { expand } from './expand.js';
import type { Edit } from './markdown/edits.js';
import type { Target } from './markdown/landmarks.js';
import { joinedBlocks } from './markdown/seams.js';

const DIRECTIVE = /^\s*<!--\s*arqix:(?:(?!-->).)*-->\s*$/;

function withoutDirectives(body: string): string {
  if (!body.includes('arqix:')) return body;
  const parsed = parseBody(body.slice(0, -1));
  const code = linesOfBlocks(parsed, isCode);
  const runs = [''];
  parsed.lines.forEach((line, index) => {
    if (DIRECTIVE.test(line) && !code.has(index)) runs.push('');
    else runs[runs.length - 1] += `${line}\n`;
  });
  return joinedBlocks(runs);
}

/** The bodies as readers get them: includes expanded, and no directives. One page that fails stops them all. */
export async function readerTexts<Page extends { document: Document }>(
  corpus: Corpus,
  pages: readonly Page[],
): Promise<(Page & { body: string })[]> {
  const expanded = await Promise.all(
    pages.map(async (page) => ({ page, ...(await expand(corpus, page.document.file)) })),
  );
  stopAt(distinctFaults(expanded.flatMap(({ fault }) => fault ?? [])));
  return expanded.map(({ page, body }) => ({ ...page, body: withoutDirectives(body) }));
}

/** Frontmatter of the values that exist. A JSON string is a valid YAML one. */
export function frontmatterText(fields: Record<string, string | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return `${key}: ${key === 'title' || !/^\w[\w-]*$/.test(value) ? JSON.stringify(value) : value}\n`;
  });
  return lines.length === 0 ? '' : `---\n${lines.join('')}---\n`;
}

/** Leaves the words of an inline link, for one that would lead nowhere. */
export function unlinked({ markup = [] }: Target): Edit[] {
  return markup.map((span) => ({ ...span, text: '' }));
}
