import { ArqixError } from '../../../core/errors.js';
import { bodyStartOf } from '../../../core/frontmatter/block.js';
import { type Body, lineNestedTooDeep, parseBody, parseInline, TOO_DEEP } from '../../../core/markdown/blocks.js';
import { positionFinder } from '../../../core/text/lines.js';

/** A heading, paragraph, list item or table row, as plain text. Code blocks and comments are left out. */
export interface Passage {
  type: 'heading' | 'text' | 'header' | 'row';
  text: string;
  line: number;
  /** The headings above it, outermost first; for a heading, itself last. */
  headings: string[];
  /** Set for a list item with a checkbox. */
  checked?: boolean;
  cells: string[];
}

const CHECKBOX = /^\[([ xX~-]?)\]\s+/;

function plainText(content: string, { env }: Body): string {
  const parts = parseInline(content, env).map((token) => {
    if (token.type === 'html_inline') return /^<br\b/i.test(token.content) ? ' ' : '';
    return token.type.endsWith('break') ? ' ' : token.content;
  });
  return parts.join('').replace(/\s+/g, ' ').trim();
}

export function passagesOf(text: string, file: string): Passage[] {
  const start = bodyStartOf(text);
  const body = parseBody(text.slice(start), positionFinder(text)(start).line);
  const tooDeep = lineNestedTooDeep(body);
  if (tooDeep !== undefined) throw new ArqixError(TOO_DEEP, { file, line: tooDeep });

  const passages: Passage[] = [];
  let outline: { tag: string; text: string }[] = [];
  const add = (type: Passage['type'], map: number[] | null, words: string, checked?: boolean): void => {
    const [line, headings] = [body.firstLine + (map?.[0] ?? 0), outline.map((heading) => heading.text)];
    passages.push({ type, text: words, line, headings, checked, cells: [] });
  };
  for (const [index, { type, map, content }] of body.tokens.entries()) {
    const parent = body.tokens[index - 1];
    if (type === 'tr_open') add(parent?.type === 'thead_open' ? 'header' : 'row', map, '');
    if (type !== 'inline') continue;
    const words = plainText(content, body);
    if (parent?.type === 'heading_open') {
      outline = [...outline.filter(({ tag }) => tag < parent.tag), { tag: parent.tag, text: words }];
      add('heading', map, words);
    } else if (parent?.type === 'paragraph_open') {
      const box = body.tokens[index - 2]?.type === 'list_item_open' ? CHECKBOX.exec(words) : null;
      add('text', map, words.slice(box?.[0].length ?? 0), box ? box[1]?.trim() !== '' : undefined);
    } else {
      const row = passages.at(-1) as Passage;
      row.cells.push(words);
      row.text = row.cells.filter(Boolean).join(' | ');
    }
  }
  return passages;
}
