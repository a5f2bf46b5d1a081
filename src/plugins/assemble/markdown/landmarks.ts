import type { Definition, Heading, Image, Link, Nodes } from 'mdast';
import type { Span } from './edits.js';

export interface HeadingMark extends Span {
  depth: number;
  /** From 1, in the body. */
  line: number;
  /** Whether it is inside a quote or a list, and so opens no section. */
  nested: boolean;
  /** The line of `=` or `-` below a heading of that style. */
  underline?: Span;
}

/** Where a link, an image, a definition or an HTML attribute names its target. */
export interface Target extends Span {
  url: string;
  /** For an inline link, its markup before and after its words. */
  markup?: Span[];
}

/** Where the name of a link definition or a footnote ends, and what to write there to lengthen it. */
export interface Label extends Span {
  /** Footnotes start with `^`. */
  name: string;
  defines: boolean;
  withSuffix(suffix: string): string;
}

/** The places of a body that assembly may have to rewrite. */
export interface Landmarks {
  headings: HeadingMark[];
  targets: Target[];
  labels: Label[];
  listItems: Span[];
  /** The fence of a code block that runs to the end of the text without being closed. */
  openFence?: string;
}

const INLINE_TARGET = /^\]\([\s>]*(?:<([^\n]*?)(?<!\\)>|(\S+?))(?:\s[\s>]*["'(].*["')])?[\s>]*\)$/ds;
const DEFINED_TARGET = /^\[(?:\\.|[^\\\]])*\]:[ \t]*(?:\n[\s>]*)?(?:<([^\n]*?)(?<!\\)>|(\S+))/ds;
const COMMENT_OR_TAG = /<!--[\s\S]*?-->|<[a-z](?:"[^"]*"|'[^']*'|[^'"<>])*>/gi;
const ATTRIBUTE = /\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/dg;

function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** The tree says where a link is, but not where in it the target stands; its words and title may hold `](` too. */
function writtenTarget({ type, url }: Link | Image | Definition, raw: string, start: number): Target[] {
  const openings = type === 'definition' ? [0] : [...raw.matchAll(/\]\(/g)].map(({ index }) => index);
  const candidates = openings.flatMap((opening) => {
    const match = (type === 'definition' ? DEFINED_TARGET : INLINE_TARGET).exec(raw.slice(opening));
    const [from, to] = match?.indices?.[1] ?? match?.indices?.[2] ?? [];
    return from === undefined || to === undefined ? [] : { opening, from: opening + from, to: opening + to };
  });
  const found = candidates.findLast(({ from, to }) => raw.slice(from, to) === url) ?? candidates.at(-1);
  if (!found) return [];
  const markup = [
    { start, end: start + 1 },
    { start: start + found.opening, end: start + raw.length },
  ];
  return [{ url, start: start + found.from, end: start + found.to, markup: type === 'link' ? markup : undefined }];
}

function htmlTargets(raw: string, start: number): Target[] {
  const tags = [...raw.matchAll(COMMENT_OR_TAG)].filter(([tag]) => !tag.startsWith('<!'));
  return tags.flatMap((tag) =>
    [...tag[0].matchAll(ATTRIBUTE)].flatMap((attribute) => {
      const name = attribute[1]?.toLowerCase() ?? '';
      if (!['href', 'src', 'srcset', 'poster'].includes(name)) return [];
      const [from = 0, to = 0] = attribute.indices?.slice(2).find(Boolean) ?? [];
      const urls = tag[0].slice(from, to).matchAll(name === 'srcset' ? /(?<=^\s*|,\s+)[^\s,]\S*(?<!,)/g : /^.+$/gs);
      return [...urls].map(({ 0: url, index }) => {
        const offset = start + tag.index + from + index;
        return { url, start: offset, end: offset + url.length };
      });
    }),
  );
}

function headingMark(node: Heading, raw: string, nested: boolean): HeadingMark {
  const { start, end } = spanOf(node);
  const underline = raw.includes('\n') ? { start: start + raw.lastIndexOf('\n'), end } : undefined;
  return { start, end, depth: node.depth, line: node.position?.start.line ?? 1, nested, underline };
}

function labelOf(node: Nodes, raw: string): Label | undefined {
  if (!('identifier' in node)) return undefined;
  const { start, end } = spanOf(node);
  const name = (node.type.startsWith('footnote') ? '^' : '') + node.identifier;
  const defines = node.type === 'definition' || node.type === 'footnoteDefinition';
  if ('referenceType' in node && node.referenceType !== 'full') {
    const withSuffix = (suffix: string): string => `[${node.identifier}${suffix}]`;
    return { name, defines, start: node.referenceType === 'collapsed' ? end - 2 : end, end, withSuffix };
  }
  const closing = defines ? start + raw.search(/(?<!\\)\]:/) : end - 1;
  return { name, defines, start: closing, end: closing, withSuffix: (suffix) => suffix };
}

function unclosedFence(raw: string): string | undefined {
  const fence = /^(`{3,}|~{3,})/.exec(raw)?.[0];
  const isClosed = fence && new RegExp(`\\n {0,3}${fence}+\\s*$`).test(raw);
  return isClosed ? undefined : fence;
}

/** `body` has LF line ends and no frontmatter. */
export async function landmarksOf(body: string): Promise<Landmarks> {
  const [{ markdownTree }, { visit }] = await Promise.all([
    import('../../../core/markdown/tree.js'),
    import('unist-util-visit'),
  ]);
  // A leading rule would be read as frontmatter; one of stars is as long.
  const text = body.replace(/^-{3,}/, (rule) => '*'.repeat(rule.length));
  const marks: Landmarks = { headings: [], targets: [], labels: [], listItems: [] };
  visit(markdownTree(text), (node, _index, parent) => {
    const span = spanOf(node);
    const raw = body.slice(span.start, span.end);
    const label = labelOf(node, raw);
    if (label) marks.labels.push(label);
    if (node.type === 'heading') marks.headings.push(headingMark(node, raw, parent?.type !== 'root'));
    else if (node.type === 'link' || node.type === 'image' || node.type === 'definition')
      marks.targets.push(...writtenTarget(node, raw, span.start));
    else if (node.type === 'html') marks.targets.push(...htmlTargets(raw, span.start));
    else if (node.type === 'listItem') marks.listItems.push(span);
    else if (node.type === 'code' && parent?.type === 'root') marks.openFence = unclosedFence(raw);
  });
  return marks;
}
