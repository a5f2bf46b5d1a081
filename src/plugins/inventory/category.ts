import { groupBy } from '../../core/collections.js';

/** One thing that the repository holds. Further fields are the category's own. */
export type Entry = { id: string; file: string; digest: string } & Record<string, unknown>;

export interface Category {
  /** The plugin whose reader decides what a record is. */
  owner: string;
  records: Entry[];
  /** Counts within the category. */
  totals?: Record<string, number>;
  /** For a stored format with versions: those that this release reads. Its records then have a `format_version`. */
  reads?: number[];
}

export function countBy<T>(items: readonly T[], keyOf: (item: T) => string): Record<string, number> {
  return Object.fromEntries([...groupBy(items, keyOf)].map(([key, members]) => [key, members.length]));
}

export function sumOf<T>(items: readonly T[], countOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + countOf(item), 0);
}
