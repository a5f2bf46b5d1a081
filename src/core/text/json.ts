import { compareText } from './order.js';

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)));
}

/** JSON with sorted keys and a final newline, so that equal values give equal bytes. Indent 0 gives one line. */
export function stableJson(value: unknown, indent = 2): string {
  return `${JSON.stringify(value, withSortedKeys, indent)}\n`;
}
