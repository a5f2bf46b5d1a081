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

function toHast(node: XmlElement | string): ElementContent | ElementContent[] {
  if (typeof node === 'string') return text(node);
  if (node.name === 'object') return attachment(node);
  const { href, src, alt, title, start, colspan, rowspan, style = '' } = node.attributes;
  const children = node.children.flatMap(toHast);
  // The library drops an empty block, and would join the words on its two sides.
  const isBlank = children.every((child) => child.type === 'text' && !/[^ \t\n\r]/.test(child.value));
  if (isBlank && (node.name === 'p' || node.name === 'div')) return text(' ');
  // Struck-out words must not read as if they still held.
  const content = style.includes('line-through') && node.name === 'span' ? [element('del', {}, children)] : children;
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
    .replace(/\0(\/?su[bp])/g, '<$1>')
    .trim();
}

export function xhtmlToMarkdown(value: XmlElement): string {
  return simpleMarkdown(value) ?? convertedByLibrary(value);
}

const BLOCK = /^(div|p|br|li|tr|td|th|h\d)$/;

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
