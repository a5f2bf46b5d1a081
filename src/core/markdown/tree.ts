import type { Root } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const processor = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).freeze();

/**
 * The full Markdown tree. It costs about twenty times what facts do, so import it on use and build it on demand.
 * Offsets do not count a byte order mark.
 */
export function markdownTree(text: string): Root {
  return processor.parse(text);
}
