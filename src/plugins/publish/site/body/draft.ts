import type { ElementContent, Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import markdownIt, { type MarkdownIt } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { LIMITS } from '../../../../core/limits.js';
import { withCheapTokens } from '../../../../core/markdown/block-state.js';
import type { Body } from './body.js';
import type { Embedding } from './embed.js';
import { arrangeHeadings, dropEmptySections } from './headings.js';
import { markMaths } from './maths.js';
import { sanitisedTree } from './sanitise.js';
import { showStrayTags } from './stray-tags.js';
import { element, isElement, textOf } from './tree.js';

const markdown = markdownIt({ html: true, linkify: true, maxNesting: LIMITS.markdownDepth });
markdown.block.State = withCheapTokens(markdown.block.State);
markdown.use(footnotes as unknown as (parser: MarkdownIt) => void);
markdown.use(markMaths);
markdown.use(showStrayTags);
// As on GitHub, a bare `notes.md` is no address.
markdown.linkify.set({ fuzzyLink: false });
// The sanitiser drops `style`, which is how a column's alignment would be written.
markdown.core.ruler.push('align', ({ tokens }) => {
  for (const token of tokens) {
    const style = token.attrGet('style');
    if (style) token.attrs = [['align', String(style).replace('text-align:', '')]];
  }
});

function withoutLinks(node: ElementContent): ElementContent[] {
  if (node.type !== 'element') return node.type === 'text' ? [node] : [];
  if (node.tagName === 'sup' && isElement(node.children[0], /^a$/)) return [];
  const children = node.children.flatMap(withoutLinks);
  return isElement(node, /^(code|em|strong)$/) ? [element(node.tagName, {}, ...children)] : children;
}

export interface RenderSettings {
  /** Headings that the page's own title makes redundant. */
  titles: string[];
  abridged: boolean;
  isFromTemplate: boolean;
  /** Left out for a document that no other page shows. */
  embedding?: Embedding;
}

/** As much of a body as can be made without asking the site. */
export interface Draft extends Pick<Body, 'headings' | 'summary' | 'text'> {
  tree: Root;
  mayHaveFigures: boolean;
}

export function draftOf(source: string, settings: RenderSettings): Draft {
  const unchecked = markdown.render(source);
  const whole = sanitisedTree(unchecked);
  const paragraph = whole.children.find((node) => isElement(node, /^p$/) && textOf(node).trim() !== '');
  const opening = paragraph ? withoutLinks(paragraph as ElementContent) : [];
  const tree: Root = settings.abridged ? { type: 'root', children: [element('p', {}, ...opening)] } : whole;
  const summary = toHtml(opening);
  if (settings.isFromTemplate) dropEmptySections(tree);
  const headings = arrangeHeadings(tree, settings.titles);
  const text = textOf(tree).replace(/\s+/g, ' ').trim();
  return { tree, headings, summary, text, mayHaveFigures: /mermaid|math/i.test(unchecked) };
}
