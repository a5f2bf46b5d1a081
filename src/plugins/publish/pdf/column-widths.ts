import { parseBody } from '../../../core/markdown/blocks.js';

/** Longer cells wrap anyway, so they claim no more room than this many characters. */
const WIDEST_CELL = 60;
const WIDEST_WORD = 30;

function claimedWidth(cell: string): number {
  const shown = cell.replace(/\]\([^)]*\)/g, '');
  const longestWord = shown.split(/\s+/).reduce((longest, word) => Math.max(longest, word.length), 0);
  return 6 + Math.max(Math.min(longestWord, WIDEST_WORD), Math.min(shown.length / 2, WIDEST_CELL));
}

/**
 * Pandoc sizes the columns of a wide table by the dashes below their headers, and most tables have `---` for all.
 * This sizes them by their text, unless the author has made them differ.
 */
export function withColumnWidths(body: string): string {
  if (!body.includes('|')) return body;
  const { tokens, lines } = parseBody(body);
  let [widths, column, ruleAt]: [number[], number, number] = [[], 0, 0];
  tokens.forEach(({ type, map }, index) => {
    if (type === 'table_open') [widths, ruleAt] = [[], (map?.[0] ?? 0) + 1];
    else if (type === 'tr_open') column = 0;
    else if (type === 'th_open' || type === 'td_open') {
      widths[column] = Math.max(widths[column] ?? 0, claimedWidth(tokens[index + 1]?.content ?? ''));
      column++;
    } else if (type === 'table_close') {
      const rule = lines[ruleAt] ?? '';
      const isEven = new Set(rule.match(/-+/g)).size === 1;
      if (isEven) lines[ruleAt] = rule.replace(/-+/g, () => '-'.repeat(Math.ceil((widths.shift() ?? 0) / 3)));
    }
  });
  return lines.join('\n');
}
