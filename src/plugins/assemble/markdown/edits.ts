import { by } from '../../../core/text/order.js';

/** Offsets into a text. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** Of two edits that start together, the shorter comes first. One inside replaced text is dropped with it. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.toSorted(
    by(
      ({ start }) => start,
      ({ end }) => end,
    ),
  )) {
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
