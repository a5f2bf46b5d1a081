import type { Corpus } from '../corpus/corpus.js';
import { documentWithId } from '../corpus/lookup.js';
import { ArqixError } from '../errors.js';
import { isWithin } from '../files/paths.js';
import type { Write } from '../files/plan.js';
import { placeOf } from '../findings/finding.js';
import { by } from '../text/order.js';
import { REVIEWS_FILE } from './location.js';
import { mergeAttributeWrite } from './record-file.js';
import { newReview, type Review, readReviews, reviewsWrite } from './records.js';
import { reviewKey, type Standing, standingsAgainst } from './standing.js';
import { type Dependent, dependentKey, fingerprintOf, reviewedText, type Subject, subjectsOf } from './subjects.js';

/** A longer text is kept as its fingerprint alone. */
const LONGEST_KEPT_TEXT = 20_000;

export function reviewOf(corpus: Corpus, subject: Pick<Subject, 'document' | 'translation'>): Review {
  const text = reviewedText(corpus, subject);
  return newReview({
    id: subject.document.id,
    translation: subject.translation,
    fingerprint: fingerprintOf(text),
    text: text.length <= LONGEST_KEPT_TEXT ? text : undefined,
  });
}

function wholeReview(corpus: Corpus, subject: Subject): Review {
  return { ...reviewOf(corpus, subject), links: 'all' };
}

function subjectsNamed(corpus: Corpus, ids: string[]): Subject[] {
  return ids.flatMap((id) => {
    const named = documentWithId(corpus, id);
    const subjects = subjectsOf(corpus).filter(({ document, translation }) => document === named || translation === id);
    return subjects.length > 0 ? subjects : [{ document: named, dependents: [] }];
  });
}

/** Accepts today's text of these documents, or of all. `reviewed` is how they stood before. */
export function planReview(corpus: Corpus, ids: string[]): { writes: Write[]; reviewed: Standing[] } {
  const { root } = corpus.config;
  const reviews = readReviews(root);
  // A translation without a review is not listed as suspect, so the id of its original must not accept it unseen.
  const known = new Set([...ids, ...reviews.records.map(({ translation }) => translation)]);
  const isMeant = ({ translation }: Subject): boolean => translation === undefined || known.has(translation);
  const subjects = ids.length > 0 ? [...new Set(subjectsNamed(corpus, ids))].filter(isMeant) : subjectsOf(corpus);
  const reviewed = standingsAgainst(corpus, reviews.records, subjects);
  const replaced = new Set(subjects.map(({ document, translation }) => reviewKey(document.id, translation)));
  const isGone = ({ id, translation = id }: Review): boolean => !corpus.byId(id) || !corpus.byId(translation);
  const kept = reviews.records.filter(
    (record) => !replaced.has(reviewKey(record.id, record.translation)) && (ids.length > 0 || !isGone(record)),
  );
  const records = [...kept, ...subjects.map((subject) => wholeReview(corpus, subject))];
  const first = reviews.source === null ? [mergeAttributeWrite(root, REVIEWS_FILE)] : [];
  return { writes: [...first, reviewsWrite(reviews, records)], reviewed };
}

/** What the user typed for a dependent, and the repository path that this would be. */
export interface DependentName {
  typed: string;
  path: string;
}

function isNamed(dependent: Dependent, { typed, path }: DependentName): boolean {
  return dependent.name === typed || placeOf(dependent) === path || (path !== '' && isWithin(dependent.file, path));
}

// arqix:implements REQ-LEVELS-04
/** Accepts today's text of one document for some of its dependents. The last of them completes the review. */
export function planPartialReview(
  corpus: Corpus,
  id: string,
  names: DependentName[],
): { writes: Write[]; cleared: Dependent[]; left: Dependent[] } {
  const reviews = readReviews(corpus.config.root);
  const standings = standingsAgainst(corpus, reviews.records, subjectsNamed(corpus, [id]));
  if (standings.every(({ state }) => state === 'unreviewed'))
    throw new ArqixError(`${id} has no review yet, so nothing is suspect; run \`arqix trace review ${id}\``);
  const dependents = standings.flatMap((standing) => standing.dependents);
  const unknown = names.find((name) => !dependents.some((dependent) => isNamed(dependent, name)));
  if (unknown)
    throw new ArqixError(`\`${unknown.typed}\` does not rest on ${id}; \`arqix trace suspect\` lists what does`);
  const isWanted = (dependent: Dependent): boolean => names.some((name) => isNamed(dependent, name));
  let { records } = reviews;
  const [cleared, left]: [Dependent[], Dependent[]] = [[], []];
  for (const standing of standings) {
    const others = standing.suspects.filter((dependent) => !isWanted(dependent));
    const keys = new Set(standing.suspects.filter(isWanted).map(dependentKey));
    const twin = others.find((dependent) => keys.has(dependentKey(dependent)));
    if (twin)
      throw new ArqixError(
        `${placeOf(twin)} has the same name as what you named, and a review cannot tell them apart; name both`,
      );
    cleared.push(...standing.suspects.filter(isWanted));
    left.push(...others);
    if (keys.size === 0) continue;
    const whole = wholeReview(corpus, standing);
    const withCleared = (review: Review): Review => ({
      ...review,
      cleared: [
        ...(review.cleared ?? []).filter((each) => !keys.has(each.for)),
        ...[...keys].map((key) => ({ for: key, fingerprint: whole.fingerprint })),
      ].sort(by((each) => each.for)),
    });
    const kept = records.filter((record) => !standing.reviews.includes(record));
    records = [...kept, ...(others.length === 0 ? [whole] : standing.reviews.map(withCleared))];
  }
  return { writes: [reviewsWrite(reviews, records)], cleared, left };
}
