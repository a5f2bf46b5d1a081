import type { Marker } from '../annotations/annotation.js';

// OpenFastTrace's ids, `type~name~revision`, and its tags in code, such as `[impl->dsn~valve~1]`.

const NAME = String.raw`\p{L}[\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)*`;

/** The source of a regular expression, for the `u` flag. */
export const REVISED_ID = String.raw`[A-Za-z]+~${NAME}~\d+`;

const TAG = new RegExp(
  String.raw`\[\s*([A-Za-z]+)(?:~(?:${NAME})?~\d+)?\s*->\s*(${REVISED_ID}(?:\s*,\s*${REVISED_ID})*)\s*(?:>>[A-Za-z,\s]+)?\]`,
  'dgu',
);

export const MAY_HOLD_TAGS = /->\s*[A-Za-z]+~/;

/** The document's id leaves the revision out, so that it lasts. */
export function splitRevisedId(text: string): { id: string; type: string; revision: string } {
  const [type = '', name, revision] = text.split('~');
  return { id: `${type}-${name}`, type, revision: String(Number(revision)) };
}

/** As in OpenFastTrace, a tag counts anywhere in a line. One whose type ends in `test` verifies; others implement. */
export function tagMarkers(text: string, line: number): Marker[] {
  if (!MAY_HOLD_TAGS.test(text)) return [];
  return [...text.matchAll(TAG)].flatMap(({ 1: type = '', 2: covered = '', indices }) =>
    [...covered.matchAll(/[^\s,]+/g)].map((written): Marker => {
      const { id, revision } = splitRevisedId(written[0]);
      const column = (indices?.[2]?.[0] ?? 0) + written.index + 1;
      return { verb: /test$/i.test(type) ? 'verifies' : 'implements', target: id, revision, line, column };
    }),
  );
}
