import type { RootContent } from 'hast';
import { htmlFragment } from '../../../../core/text/html-fragment.js';
import type { XmlElement } from '../../input/xml.js';
import { typedText } from '../../markdown.js';
import { xhtmlToMarkdown } from '../reqif/xhtml.js';

/** Trackers export a rich-text field as HTML that is one or more blocks. A tag in a sentence is meant as text. */
const HTML_BLOCKS = /^<(?:div|p|ul|ol|table)[\s>].*<\/(?:div|p|ul|ol|table)>$/is;
/** Bounds the depth, which the converter follows on the stack. A longer cell stays text. */
const MOST_TAGS = 1000;
const NOWHERE = { line: 1, start: 0, contentStart: 0, end: 0 };

function asXml(nodes: RootContent[]): XmlElement['children'] {
  return nodes.flatMap((node): XmlElement['children'] => {
    if (node.type !== 'element') return node.type === 'text' ? [node.value] : [];
    const attributes = Object.entries(node.properties).map(([name, value]) => [name.toLowerCase(), String(value)]);
    return [
      { name: node.tagName, attributes: Object.fromEntries(attributes), children: asXml(node.children), ...NOWHERE },
    ];
  });
}

export function cellMarkdown(cell: string): string {
  if (!HTML_BLOCKS.test(cell) || (cell.match(/</g) as string[]).length > MOST_TAGS) return typedText(cell);
  const children = asXml(htmlFragment(cell).children);
  return xhtmlToMarkdown({ name: 'div', attributes: {}, children, ...NOWHERE });
}
