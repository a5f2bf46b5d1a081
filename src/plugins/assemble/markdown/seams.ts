const HEADING = /^\s*#{1,6}(\s|$)/;
const COMMENT = /^\s*<!--.*-->\s*$/;
const ROW = /^\s*\|/;
const ITEM = /^\s*([-*+]|\d+[.)])\s/;

/**
 * Whether two lines that were apart in their files need a blank line to stay separate blocks.
 * Rows and list items are left to join, since that is why people put them in files of their own.
 */
function wouldRunTogether(above: string, below: string): boolean {
  if (above.trim() === '' || below.trim() === '' || HEADING.test(above) || COMMENT.test(above)) return false;
  if (above.trimStart().startsWith('<')) return true;
  return !(HEADING.test(below) || COMMENT.test(below) || ITEM.test(below) || (ROW.test(above) && ROW.test(below)));
}

/** Joins runs of whole lines. */
export function joinedBlocks(parts: readonly string[]): string {
  const filled = parts.filter((part) => part !== '');
  return filled
    .map((part, index) => {
      const above = filled[index - 1]?.slice(0, -1) ?? '';
      const isJoined = wouldRunTogether(above.slice(above.lastIndexOf('\n') + 1), part.slice(0, part.indexOf('\n')));
      return isJoined ? `\n${part}` : part;
    })
    .join('');
}
