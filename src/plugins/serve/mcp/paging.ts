import * as z from 'zod';

/** About 10,000 tokens, which agents take in one result. */
const PAGE_BYTES = 40_000;

export const pageArguments = {
  cursor: z
    .string()
    .regex(/^\d+$/, 'must be the next_cursor of an earlier result')
    .optional()
    .describe('next_cursor of the page before'),
  limit: z.int().min(1).optional().describe('Most items on this page'),
};

interface Page {
  cursor?: string;
  limit?: number;
}

/** One page of some lists, which count as one list in their order. `total` is that of all pages. */
export function pageOf(
  lists: Record<string, readonly unknown[]>,
  { cursor, limit = Number.POSITIVE_INFINITY }: Page,
): object {
  const all = Object.entries(lists).flatMap(([key, items]) => items.map((item) => ({ key, item })));
  const page: Record<string, unknown[]> = Object.fromEntries(Object.keys(lists).map((key) => [key, []]));
  const start = Number(cursor ?? 0);
  let [end, bytes] = [start, 0];
  for (const { key, item } of all.slice(start, start + limit)) {
    bytes += Buffer.byteLength(JSON.stringify([[item]], null, 2));
    if (bytes > PAGE_BYTES && end > start) break;
    page[key]?.push(item);
    end++;
  }
  return { ...page, total: all.length, next_cursor: end < all.length ? String(end) : undefined };
}

/** One page of a long text. No character is cut in two. */
export function textPageOf(text: string, { cursor }: Page): { body: string; next_cursor?: string } {
  const start = Number(cursor ?? 0);
  const end = start + new TextEncoder().encodeInto(text.slice(start), new Uint8Array(PAGE_BYTES)).read;
  return { body: text.slice(start, end), next_cursor: end < text.length ? String(end) : undefined };
}
