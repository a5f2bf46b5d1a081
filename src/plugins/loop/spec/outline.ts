import { findFences } from '../../../core/frontmatter/block.js';
import { type FrontmatterFacts, frontmatterFacts } from '../../../core/frontmatter/facts.js';
import { parseBody } from '../../../core/markdown/blocks.js';
import { normalised, positionFinder } from '../../../core/text/lines.js';

/** A paragraph, a list item's first paragraph, or a code block. */
export interface Block {
  type: 'paragraph' | 'item' | 'code';
  text: string;
  /** The headings above it, in lower case, outermost first. The title is not among them. */
  sections: string[];
  /** Where its text starts. */
  line: number;
  language?: string;
}

/** What specs and skills have in common. */
export interface Outline {
  frontmatter?: FrontmatterFacts;
  title?: string;
  blocks: Block[];
}

export interface Problem {
  line: number;
  message: string;
}

/** A file without a title begins with one of these. */
const OPENING_SECTION = /^(goal|contract|directive)$/;

export function outlineOf(source: string): Outline {
  const text = normalised(source);
  const positionAt = positionFinder(text);
  const fences = findFences(text);
  const outline: Outline = { blocks: [] };
  if (typeof fences !== 'string') outline.frontmatter = frontmatterFacts(text, fences, positionAt, []);
  const start = typeof fences === 'string' ? 0 : fences.bodyStart;
  const { tokens, firstLine } = parseBody(text.slice(start), positionAt(start).line);

  let headings: { tag: string; name: string }[] = [];
  for (const [index, { type, content, map, info }] of tokens.entries()) {
    const [opener, line] = [tokens[index - 1], firstLine + (map?.[0] ?? 0)];
    const sections = headings.map(({ name }) => name);
    if (type === 'inline' && opener?.type === 'heading_open') {
      const name = content.replace(/[*_`]/g, '').trim().toLowerCase();
      const isTitle = outline.title === undefined && !OPENING_SECTION.test(name);
      outline.title ??= isTitle ? content : '';
      if (!isTitle) headings = [...headings.filter(({ tag }) => tag < opener.tag), { tag: opener.tag, name }];
    } else if (type === 'inline') {
      const isItem = tokens[index - 2]?.type === 'list_item_open';
      outline.blocks.push({ type: isItem ? 'item' : 'paragraph', text: content, sections, line });
    } else if (type === 'fence' || type === 'code_block') {
      const language = info.trim().split(/\s/)[0]?.toLowerCase();
      outline.blocks.push({ type: 'code', text: content, sections, line: line + Number(type === 'fence'), language });
    }
  }
  return outline;
}

export function blocksUnder({ blocks }: Outline, heading: RegExp): Block[] {
  return blocks.filter(({ sections }) => sections.some((name) => heading.test(name)));
}

export function mayBeJson({ type, language = '' }: Block): boolean {
  return type === 'code' && /^(json[c5]?)?$/.test(language);
}

export function stemOf(file: string): string {
  return file.replace(/^.*\//, '').replace(/\.[^.]+$/, '');
}
