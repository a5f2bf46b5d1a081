import { normalised } from './lines.js';

const MOST_LINES = 12;

/** The first changed lines, with `-` and `+` in front. Line ends make no difference. */
export async function shortDiff(before: string, after: string): Promise<string> {
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', normalised(before), normalised(after), '', '', {
    context: 0,
    maxEditLength: 1000,
  });
  if (!patch) return 'more than 1000 lines differ';
  const lines = patch.hunks.flatMap((hunk) => [`@@ line ${hunk.oldStart}`, ...hunk.lines]);
  const shown = lines.slice(0, MOST_LINES).map((line) => (line.length > 200 ? `${line.slice(0, 200)}…` : line));
  return [...shown, ...(lines.length > MOST_LINES ? [`… ${lines.length - MOST_LINES} more lines`] : [])].join('\n');
}

/** The first line at which two texts differ. */
export function firstDifferentLine(before: string, after: string): number {
  const afterLines = normalised(after).split('\n');
  const beforeLines = normalised(before).split('\n');
  const index = beforeLines.findIndex((line, at) => line !== afterLines[at]);
  return index < 0 ? beforeLines.length : index + 1;
}
