import { by } from '../../core/text/order.js';

/** `wp1` is WP01. `undefined` for a word that is no package id. */
export function packageIdOf(word: string): string | undefined {
  const digits = /^WP-?(\d{1,9})$/i.exec(word.trim())?.[1];
  return digits && `WP${digits.padStart(2, '0')}`;
}

export function numberOf(id: string): number {
  return Number(id.slice(2));
}

export const byNumber: (a: { id: string }, b: { id: string }) => number = by(({ id }) => numberOf(id));

/** The words of values that may each list several, such as `WP01, WP02`. */
export function wordsOf(values: readonly string[]): string[] {
  return [...new Set(values.flatMap((value) => value.split(/[\s,;]+/)).filter(Boolean))];
}
