import type { MarkdownIt } from 'markdown-it';
import { STRIPPED_TAGS } from './sanitise.js';

/** HTML lets these stand without an end tag. */
const NEEDS_NO_END = /^(br|hr|wbr|p|li|dd|dt|tr|td|th|thead|tbody|tfoot)$/;

/**
 * In "a <title> element" or "into <root>" the tag is a word. As markup it would vanish, and some tags would take the
 * rest of the page along. So a tag that nothing closes is shown as text.
 */
export function showStrayTags(markdown: MarkdownIt): void {
  markdown.core.ruler.push('stray_tags', ({ src, tokens }) => {
    if (!src.includes('<')) return;
    const markup = tokens.flatMap((token) => token.children ?? token).filter(({ type }) => type.startsWith('html_'));
    const closed = new Set(markup.flatMap(({ content }) => content.toLowerCase().match(/(?<=<\/)[\w-]+/g) ?? []));
    for (const token of markup) {
      token.content = token.content.replace(/<([a-z][\w-]*)(>?)/gi, (tag, written: string, end: string) => {
        const name = written.toLowerCase();
        const mayBeAWord = end === '>' ? !NEEDS_NO_END.test(name) : STRIPPED_TAGS.includes(name);
        return mayBeAWord && !closed.has(name) ? `&lt;${tag.slice(1)}` : tag;
      });
    }
  });
}
