import { posix } from 'node:path';
import type { Element, ElementContent } from 'hast';
import { type Handle, toMdast } from 'hast-util-to-mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { elementsAt, textIn, type XmlElement } from '../../input/xml.js';
import { oneLine } from '../../markdown.js';
import { simpleMarkdown } from './simple-xhtml.js';

const element = (tagName: string, properties: Element['properties'], children: ElementContent[]): Element => ({
  type: 'element',
  tagName,
  properties,
  children,
});
const text = (value: string): ElementContent => ({ type: 'text', value });

/** An attachment is an `object`. What it holds stands in for it: often a picture, and last a text. */
function attachment(object: XmlElement): ElementContent[] {
  const { data = '', type = '', name } = object.attributes;
  const [path, inner] = [data.replaceAll('\\', '/'), elementsAt(object, 'object')];
  if (path === '') return object.children.flatMap(toHast);
  const label = (inner.length === 0 && oneLine(textIn(object))) || name || posix.basename(path);
  const isPicture = type.startsWith('image/') || /\.(png|jpe?g|gif|svg)$/i.test(path);
  const own = isPicture ? element('img', { src: path, alt: label }, []) : element('a', { href: path }, [text(label)]);
  return [...inner.flatMap((each) => [...attachment(each), text(' ')]), own];
}

/** Styles that change what words mean, or that stand for a tag. Struck-out words must not read as if they still held. */
const STYLES: [RegExp, string][] = [
  [/line-through/i, 'del'],
  [/vertical-align:\s*super/i, 'sup'],
  [/vertical-align:\s*sub/i, 'sub'],
  [/font-weight:\s*(bold|[6-9]00)/i, 'strong'],
  [/font-style:\s*italic/i, 'em'],
];
const BLOCK = /^(div|p|br|ul|ol|li|table|thead|tbody|tr|td|th|pre|blockquote|h\d)$/;

const isBlock = (node: ElementContent): node is Element =>
  node.type === 'element' && node.tagName !== 'br' && BLOCK.test(node.tagName);
const isBlank = (node: ElementContent): boolean => node.type === 'text' && !/[^ \t\n\r]/.test(node.value);

/** Markdown can mark only what lies inside a block. */
function marked(tagName: string, nodes: ElementContent[]): ElementContent[] {
  if (nodes.every(isBlank)) return nodes;
  if (!nodes.some(isBlock)) return [element(tagName, {}, nodes)];
  return nodes.flatMap((node) =>
    isBlock(node) ? { ...node, children: marked(tagName, node.children) } : marked(tagName, [node]),
  );
}

/** A cell of a Markdown table is one line, so its paragraphs and list items are parted by `<br>`. */
function onOneLine(nodes: ElementContent[]): ElementContent[] {
  const lines: ElementContent[][] = [[]];
  const add = (node: ElementContent): void => {
    if (node.type !== 'element' || !BLOCK.test(node.tagName)) lines.at(-1)?.push(node);
    else {
      lines.push([]);
      node.children.forEach(add);
      lines.push([]);
    }
  };
  nodes.forEach(add);
  return lines
    .filter((line) => !line.every(isBlank))
    .flatMap((line, index) => (index ? [text('\0br'), ...line] : line));
}

function toHast(node: XmlElement | string): ElementContent | ElementContent[] {
  if (typeof node === 'string') return text(node);
  if (node.name === 'object') return attachment(node);
  const { href, src, alt, title, start, colspan, rowspan, style = '' } = node.attributes;
  const children = node.children.flatMap(toHast);
  // The library drops an empty block, and would join the words on its two sides.
  if (children.every(isBlank) && (node.name === 'p' || node.name === 'div')) return text(' ');
  const content = STYLES.reduce(
    (inner, [declaration, tagName]) => (declaration.test(style) ? marked(tagName, inner) : inner),
    /^t[dh]$/.test(node.name) ? onOneLine(children) : children,
  );
  const spans = (count?: string): number | undefined => (count ? Math.min(Number(count) || 1, 100) : undefined);
  const properties = { href, src, alt, title, start, colSpan: spans(colspan), rowSpan: spans(rowspan) };
  const own = element(
    node.name === 'a' && !href ? 'span' : node.name.toLowerCase(),
    Object.fromEntries(Object.entries(properties).filter(([, value]) => value)),
    content,
  );
  // Markdown tables have no caption, so it goes above.
  const captions = node.name === 'table' ? elementsAt(node, 'caption') : [];
  return [...captions.map((caption) => element('p', {}, caption.children.flatMap(toHast))), own];
}

/** Markdown has no form for these, and 10<sup>3</sup> is not 103. The tags travel as text, behind a NUL that XML cannot hold. */
const asHtml: Handle = (state, node) => [
  { type: 'text', value: `\0${node.tagName}` },
  ...state.all(node),
  { type: 'text', value: `\0/${node.tagName}` },
];

const TO_MDAST = { handlers: { sup: asHtml, sub: asHtml } };
const TO_MARKDOWN: Options = { bullet: '-', extensions: [gfmToMarkdown({ tablePipeAlign: false })] };

export function convertedByLibrary(value: XmlElement): string {
  const tree = toMdast({ type: 'root', children: value.children.flatMap(toHast) }, TO_MDAST);
  return toMarkdown(tree, TO_MARKDOWN)
    .replace(/\0(\/?su[bp]|br)/g, '<$1>')
    .trim();
}

function isStyled(node: XmlElement | string): boolean {
  if (typeof node === 'string') return false;
  const { style } = node.attributes;
  return (
    (style !== undefined && STYLES.some(([declaration]) => declaration.test(style))) || node.children.some(isStyled)
  );
}

export function xhtmlToMarkdown(value: XmlElement): string {
  return (isStyled(value) ? undefined : simpleMarkdown(value)) ?? convertedByLibrary(value);
}

/** The words alone, for a title or an id. */
export function xhtmlToLine(value: XmlElement): string {
  const words = (node: XmlElement | string): string =>
    typeof node === 'string' ? node : node.children.map(words).join('') + (BLOCK.test(node.name) ? ' ' : '');
  return oneLine(words(value));
}

/** Whether it is one run of text, as DOORS wraps even a single word in XHTML. */
export function isBareText({ children }: XmlElement): boolean {
  const filled = children.filter((child) => typeof child !== 'string' || child.trim() !== '');
  const [only] = filled;
  if (filled.length === 1 && typeof only === 'object') return /^(div|p)$/.test(only.name) && isBareText(only);
  return filled.every((child) => typeof child === 'string');
}
