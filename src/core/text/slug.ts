import transliterate from '@sindresorhus/transliterate';

const MOST_BYTES = 100;

/** Transliterates what has a Latin spelling and keeps other scripts. Short enough for a file name; may be empty. */
export function slugOf(title: string): string {
  const words =
    transliterate(title.normalize('NFC'))
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  let slug = '';
  for (const character of words.join('-')) {
    if (Buffer.byteLength(slug + character) > MOST_BYTES) break;
    slug += character;
  }
  return slug.replace(/-$/, '');
}
