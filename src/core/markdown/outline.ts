import type { Position } from '../findings/finding.js';
import { type Body, parseInline } from './blocks.js';

export interface Heading extends Position {
  text: string;
}

/** What stands under `## Requirement`. */
export interface Statement extends Position {
  /** Each paragraph on one line, without comments. */
  blocks: string[];
  /** The contents of its code blocks. */
  code?: string[];
  /** Last line of the first paragraph. */
  endLine: number;
}

export interface Link extends Position {
  target: string;
}

export function firstHeading({ tokens, firstLine }: Body): Heading | undefined {
  const index = tokens.findIndex(({ type, tag, level }) => type === 'heading_open' && level === 0 && tag <= 'h2');
  if (index < 0) return undefined;
  return { text: tokens[index + 1]?.content ?? '', line: firstLine + (tokens[index]?.map?.[0] ?? 0), column: 1 };
}

function onOneLine(content: string): string {
  const bare = content.includes('<!--')
    ? content.replace(/(?<!`)(`+)(?!`)[\s\S]*?\1|<!--[\s\S]*?(-->|$)/g, (all, _code, end) => (end ? '' : all))
    : content;
  return bare
    .replaceAll('\\\n', ' ')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

export function requirementStatement({ tokens, firstLine }: Body): Statement | undefined {
  const start = tokens.findIndex(
    ({ type, tag }, index) =>
      type === 'heading_open' && tag <= 'h2' && tokens[index + 1]?.content.toLowerCase() === 'requirement',
  );
  if (start < 0) return undefined;
  const headingLine = firstLine + (tokens[start]?.map?.[0] ?? 0);
  const statement: Statement = { blocks: [], line: headingLine, endLine: headingLine, column: 1 };
  for (const { type, tag, content, map } of tokens.slice(start + 3)) {
    if (type === 'heading_open' && tag <= 'h3') break;
    if (type === 'fence' || type === 'code_block') statement.code = [...(statement.code ?? []), content];
    const text = type === 'inline' || type === 'html_block' ? onOneLine(content) : '';
    if (text === '') continue;
    if (statement.blocks.push(text) === 1 && map)
      [statement.line, statement.endLine] = [firstLine + map[0], firstLine + map[1] - 1];
  }
  return statement;
}

const MAY_HOLD_RELATIVE_LINK = /\]\((?!https?:|#)/;
const NOT_RELATIVE = /^([a-z][a-z0-9+.-]*:|[#/?]|$)/i;

/** Links and images that point at other files. */
export function relativeLinks({ tokens, lines, firstLine, env }: Body): Link[] {
  const links: Link[] = [];
  let blockLine = 0;
  for (const { type, content, map } of tokens) {
    blockLine = map?.[0] ?? blockLine;
    if (type !== 'inline' || !(MAY_HOLD_RELATIVE_LINK.test(content) || (env.references && content.includes(']'))))
      continue;
    let line = blockLine;
    for (const token of parseInline(content, env)) {
      if (token.type === 'softbreak' || token.type === 'hardbreak') line++;
      const target = String(token.attrGet('href') ?? token.attrGet('src') ?? '');
      if (NOT_RELATIVE.test(target)) continue;
      links.push({ target, line: firstLine + line, column: Math.max(0, lines[line]?.indexOf(target) ?? 0) + 1 });
    }
  }
  return links;
}
