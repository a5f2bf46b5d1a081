import { distance } from 'fastest-levenshtein';

/** The candidate that a typing slip most likely meant, if one is near enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(3, Math.max(2, Math.floor(word.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= limit) continue;
    const steps = distance(lower, candidate.toLowerCase());
    if (steps < limit) [best, limit] = [candidate, steps];
  }
  return best;
}

/** The tail of a message: `; did you mean …?`, or else `otherwise`. */
export function didYouMean(word: string, candidates: Iterable<string>, otherwise = ''): string {
  const meant = nearest(word, candidates);
  if (meant !== undefined) return `; did you mean \`${meant}\`?`;
  return otherwise && `; ${otherwise}`;
}

/** The tail of a message about a word outside a short vocabulary. */
export function useOneOf(word: string, allowed: readonly string[]): string {
  return `; use one of ${allowed.join(', ')}${didYouMean(word, allowed)}`;
}

const MOST_SUGGESTIONS = 50;

/** `didYouMean` over many candidates. Thousands of findings would each compare them all, so only the first get advice. */
export function suggester(candidates: () => Iterable<string>): (word: string, otherwise?: string) => string {
  let asked = 0;
  return (word, otherwise) => didYouMean(word, asked++ < MOST_SUGGESTIONS ? candidates() : [], otherwise);
}
