import { by } from '../../../core/text/order.js';

/** Offsets into a text. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** The edits must not overlap. Of two that start together, the shorter comes first. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.toSorted(
    by(
      ({ start }) => start,
      ({ end }) => end,
    ),
  )) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
