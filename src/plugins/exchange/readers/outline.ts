import type { Item } from '../model.js';

/** The numbers of a level such as `1.2`. A last `.0` only marks a heading. */
function numbersOf({ properties }: Pick<Item, 'properties'>): number[] | undefined {
  const level = properties.level ?? properties['object-number'];
  if (typeof level !== 'string' || !/^\d+([.-]\d+)*$/.test(level)) return undefined;
  return level
    .replace(/(\.0)+$/, '')
    .split(/[.-]/)
    .map(Number);
}

/** Puts each item under the nearest one whose level starts its own, a heading if there is a choice. */
export function nestByLevel(items: Item[]): void {
  const holders = new Map<string | undefined, Item>();
  for (const item of items) {
    const level = numbersOf(item)?.join();
    if (!holders.has(level) || (item.kind === 'section' && holders.get(level)?.kind !== 'section'))
      holders.set(level, item);
  }
  for (const item of items) {
    const numbers = numbersOf(item) ?? [];
    for (let depth = numbers.length - 1; depth > 0 && item.parent === undefined; depth--)
      item.parent = holders.get(numbers.slice(0, depth).join())?.key;
  }
}

/** Reading order. Items without a level come last. */
export function byLevel(a: Pick<Item, 'properties'>, b: Pick<Item, 'properties'>): number {
  const [left, right] = [numbersOf(a), numbersOf(b)];
  if (!left || !right) return Number(!left) - Number(!right);
  const at = left.findIndex((number, index) => number !== right[index]);
  return at < 0 ? left.length - right.length : (left[at] as number) - (right[at] ?? -1);
}
