import { isDeepStrictEqual } from 'node:util';
import { frontmatterOf } from '../../core/frontmatter/block.js';
import { plainValue } from '../../core/frontmatter/yaml-tree.js';
import { lineEndOf, positionFinder, splice, splitKeepingEnds } from '../../core/text/lines.js';

/** One top-level key of the frontmatter, with its value and the comments above it. */
export interface KeyBlock {
  key: string;
  text: string;
  /** Whether its value is a list or a map, which the canonical layout sets off with blank lines. */
  isSection: boolean;
  /** The blank lines that followed it, and the block that came after them. */
  gap?: { text: string; before?: KeyBlock };
}

const isBlank = (line: string | undefined): boolean => line?.trim() === '';

function gapBetween(block: KeyBlock, next: KeyBlock | undefined, blankLine: string): string {
  if (block.gap && block.gap.before === next) return block.gap.text;
  return next && (block.isSection || next.isSection) ? blankLine : '';
}

/**
 * Hands the blocks to `rearrange` and writes them back. The text stays as it is if that would change
 * the value of any key but `ownKey`, as moving an alias above its anchor would.
 */
export function withBlocks(text: string, rearrange: (blocks: KeyBlock[]) => KeyBlock[], ownKey: string): string {
  const frontmatter = frontmatterOf(text);
  if (!frontmatter || frontmatter.root.flow) return text;
  const { yaml, root } = frontmatter;
  const lines = splitKeepingEnds(yaml);
  const positionAt = positionFinder(yaml);

  let earliest = 0;
  const starts = root.entries.map(({ keyStart, value }, index) => {
    const keyLine = positionAt(keyStart).line - 1;
    let start = keyLine;
    // A comment above the first key, set off by a blank line, heads the file and stays.
    for (let line = keyLine - 1; line >= earliest; line--) {
      if (lines[line]?.startsWith('#')) start = line;
      else if (index === 0 || !isBlank(lines[line])) break;
    }
    earliest = positionAt(value.end).line;
    return start;
  });
  const blocks = root.entries.map(({ key, value }, index): KeyBlock => {
    const own = lines.slice(starts[index], starts[index + 1]);
    const end = own.findLastIndex((line) => !isBlank(line)) + 1;
    return {
      key,
      text: own.slice(0, end).join(''),
      isSection: value.kind !== 'scalar',
      gap: { text: own.slice(end).join('') },
    };
  });
  for (const [index, { gap }] of blocks.entries()) if (gap) gap.before = blocks[index + 1];

  const blankLine = blocks.some(({ gap }) => gap?.text) ? lineEndOf(text) : '';
  const arranged = rearrange(blocks);
  const body = arranged.map((block, index) => block.text + gapBetween(block, arranged[index + 1], blankLine));
  const result = splice(
    text,
    frontmatter.yamlStart,
    frontmatter.yamlEnd,
    [...lines.slice(0, starts[0]), ...body].join(''),
  );

  const after = frontmatterOf(result)?.root;
  const meaningOf = (node: typeof root): object => ({ ...(plainValue(node) as object), [ownKey]: null });
  return after && isDeepStrictEqual(meaningOf(after), meaningOf(root)) ? result : text;
}
