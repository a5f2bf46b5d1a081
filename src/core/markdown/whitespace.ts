import { bodyStartOf, findFences, frontmatterOf } from '../frontmatter/block.js';
import { plainValue } from '../frontmatter/yaml-tree.js';
import { lineEndOf, splitKeepingEnds } from '../text/lines.js';
import { isCode, linesOfBlocks, parseBody, renderedHtml } from './blocks.js';

// What FMT-002 and FMT-004 ask for and `fmt` does. Whitespace that carries meaning is neither reported nor touched.

const TRAILING = /(?<![ \t])[ \t]+(?=[\r\n]|$)/;
const HAS_TRAILING = /[ \t](?:[\r\n]|$)/;

function meaningOfBody(body: string): string {
  return renderedHtml(body).replace(/<pre[\s\S]*?<\/pre>|(?<![ \t])[ \t]+(?=\n|$)/g, (match) =>
    match[0] === '<' ? match : '',
  );
}

function meaningOfHead(head: string): string {
  const root = frontmatterOf(head)?.root;
  return JSON.stringify(root && plainValue(root));
}

const MOST_CHECKS = 200;

/** Makes as many of the line edits as leave the meaning as it is, by halving the ones that do not. */
function keepingMeaning(lines: string[], edits: [number, string][], meaningOf: (text: string) => string): string {
  const meaning = meaningOf(lines.join(''));
  let [current, checks] = [lines, 0];
  const attempt = (some: [number, string][]): void => {
    if (some.length === 0 || checks++ > MOST_CHECKS) return;
    const changed = [...current];
    for (const [index, line] of some) changed[index] = line;
    if (meaningOf(changed.join('')) === meaning) current = changed;
    else if (some.length > 1)
      for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) attempt(half);
  };
  attempt(edits);
  return current.join('');
}

function trimHead(head: string): string {
  if (!HAS_TRAILING.test(head)) return head;
  const lines = splitKeepingEnds(head);
  const edits = lines.flatMap((line, index): [number, string][] =>
    TRAILING.test(line) ? [[index, line.replace(TRAILING, '')]] : [],
  );
  return keepingMeaning(lines, edits, meaningOfHead);
}

function trimBody(body: string): string {
  if (!HAS_TRAILING.test(body)) return body;
  const parsed = parseBody(body);
  const code = linesOfBlocks(parsed, isCode);
  const paragraphs = parsed.tokens.flatMap(({ type, map }) => (type === 'inline' && map ? [map] : []));
  const lines = splitKeepingEnds(body);
  const edits = lines.flatMap((line, index): [number, string][] => {
    if (code.has(index) || !TRAILING.test(line)) return [];
    // Two spaces inside a paragraph are a line break, which a backslash says visibly.
    const breaks = / {2}[\r\n]/.test(line) && paragraphs.some(([from, to]) => from <= index && index < to - 1);
    return [[index, line.replace(TRAILING, breaks ? '\\' : '')]];
  });
  return keepingMeaning(lines, edits, meaningOfBody);
}

export function withoutTrailingSpace(text: string): string {
  if (!HAS_TRAILING.test(text)) return text;
  const bodyStart = bodyStartOf(text);
  return trimHead(text.slice(0, bodyStart)) + trimBody(text.slice(bodyStart));
}

export function withOneFinalNewline(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  const ending = text.slice(end);
  if (end === 0 || ending === '\n' || ending === '\r\n' || ending === '\r') return text;
  const mended = text.slice(0, end) + lineEndOf(ending || text);
  const losesCode =
    ending !== '' && meaningOfBody(text.slice(bodyStartOf(text))) !== meaningOfBody(mended.slice(bodyStartOf(mended)));
  return losesCode ? text : mended;
}

/** Without blank lines before and directly after the opening fence. */
export function withTightOpening(text: string): string {
  if (/^---\r?\n\S/.test(text) || typeof findFences(text) === 'string') return text;
  return text.replace(/^(\uFEFF?)\s*?(---[ \t]*(?:\r\n|\n|\r))(?:[ \t]*(?:\r\n|\n|\r))*/, '$1$2');
}
