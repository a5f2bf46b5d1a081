import { createHash } from 'node:crypto';
import { compareText } from '../../../core/text/order.js';

/** What Doorstop hashes of an item. */
export interface Stamped {
  uid: string;
  text: string;
  ref: string;
  references: Record<string, string | null>[];
  /** Set if its document hashes custom attributes too. Those go in with their Python types, which YAML text hides. */
  hashesMore: boolean;
}

export type Standing = 'current' | 'outdated' | 'not-verified' | 'none';

/** As Python prints a string. */
function printed(text: string): string {
  const escaped = text.replaceAll('\\', '\\\\');
  return text.includes("'") && !text.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}

function stampOf({ uid, text, ref, references }: Stamped, links: string[]): string {
  const entries = references.map((reference) => {
    const keys = ['type', 'path', 'keyword', 'sha'].filter((key) => reference[key]);
    return `{${keys.map((key) => `'${key}': ${printed(reference[key] as string)}`).join(', ')}}`;
  });
  const lines = text
    .replace(/^\n+|\n+$/g, '')
    .split('\n')
    .map((line) => line.trimEnd());
  const parts = [uid, lines.join('\n'), ref.trim(), entries.length > 0 ? `[${entries.join(', ')}]` : ''];
  return `${createHash('sha256')
    .update([...parts, ...links.toSorted(compareText)].join(''))
    .digest('base64url')}=`;
}

/** `links` are the item's own for its review, and none for a link to it. */
export function standingOf(stored: string | null | undefined, item: Stamped, links: string[] = []): Standing {
  if (!stored || /^false$/i.test(stored)) return 'none';
  if (/^true$/i.test(stored) || stored === stampOf(item, links)) return 'current';
  return item.hashesMore || /^[\da-f]{32}$/.test(stored) ? 'not-verified' : 'outdated';
}
