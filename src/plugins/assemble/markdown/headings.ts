import type { Edit } from './edits.js';
import type { HeadingMark } from './landmarks.js';

/** Gives a heading another depth. An underlined one gets hashes, since underlines know only two levels. */
export function headingEdits(body: string, { start, depth, underline }: HeadingMark, wanted: number): Edit[] {
  if (wanted === depth) return [];
  const hashes = '#'.repeat(wanted);
  if (!underline) return [{ start, end: start + depth, text: hashes }];
  const words = body.slice(start, underline.start);
  const lineBreaks = [...words.matchAll(/\n[\s>]*/g)].map(({ 0: gap, index }) => ({
    start: start + index,
    end: start + index + gap.length,
    text: ' ',
  }));
  // Hashes at the end of the words would be taken for a closing sequence, unless one follows.
  return [
    { start, end: start, text: `${hashes} ` },
    ...lineBreaks,
    { ...underline, text: /#\s*$/.test(words) ? ' #' : '' },
  ];
}
