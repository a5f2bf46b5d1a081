import type { Element, Root } from 'hast';
import { elementsIn, isElement } from './tree.js';

/** Where a text stands among others. */
export interface Embedding {
  /** Goes before each of its anchors. */
  prefix: string;
  /** The address of the page that has the anchors which it lacks. */
  home: string;
}

/** Keeps its headings out of the page's outline, and its anchors apart from others'. Says which blocks changed. */
export function embed(tree: Root, { prefix, home }: Embedding): boolean[] {
  const blocks = tree.children.map((block) => elementsIn(block, /./));
  const anchors = new Set(blocks.flat().map(({ properties }) => properties.id));
  const change = (node: Element): boolean => {
    const { id, href } = node.properties;
    const anchor = typeof href === 'string' && href.startsWith('#') ? href.slice(1) : undefined;
    const isHeading = isElement(node, /^h[1-6]$/);
    if (isHeading) Object.assign(node, { tagName: 'p', properties: { className: ['subheading'] } });
    if (id) node.properties.id = prefix + id;
    if (anchor !== undefined) node.properties.href = anchors.has(anchor) ? `#${prefix}${anchor}` : home + href;
    return isHeading || Boolean(id) || anchor !== undefined;
  };
  return blocks.map((elements) => elements.filter(change).length > 0);
}
