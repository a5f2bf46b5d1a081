import { groupBy, memoized } from '../collections.js';
import type { Corpus } from '../corpus/corpus.js';
import type { Document } from '../corpus/document.js';
import { hasReviews } from './location.js';
import { type Review, readReviews } from './records.js';
import {
  ALGORITHM,
  type Dependent,
  dependentKey,
  fingerprintOf,
  reviewedText,
  type Subject,
  subjectsOf,
} from './subjects.js';

/** `unverifiable`: the review was made with an algorithm that this release does not know. */
export type ReviewState = 'current' | 'changed' | 'unreviewed' | 'unverifiable';

export interface Standing extends Subject {
  state: ReviewState;
  reviews: Review[];
  /** The dependents that were checked against another text. */
  suspects: Dependent[];
}

export function reviewKey(id: string, translation = ''): string {
  return `${id} ${translation}`;
}

// arqix:implements REQ-EVIDENCE-03
/** After a merge there may be several reviews of one subject. One that fits is enough. */
function judged(corpus: Corpus, subject: Subject, reviews: Review[]): Pick<Standing, 'state' | 'suspects'> {
  if (reviews.length === 0) return { state: 'unreviewed', suspects: [] };
  const current = fingerprintOf(reviewedText(corpus, subject));
  const isAccepted = (key?: string): boolean =>
    reviews.some((review) => (review.cleared?.find((each) => each.for === key) ?? review).fingerprint === current);
  const suspects = subject.dependents.filter((dependent) => !isAccepted(dependentKey(dependent)));
  if (subject.dependents.length > 0 ? suspects.length === 0 : isAccepted()) return { state: 'current', suspects };
  const isKnown = reviews.every(({ fingerprint }) => fingerprint.startsWith(`${ALGORITHM}:`));
  return { state: isKnown ? 'changed' : 'unverifiable', suspects };
}

export function standingsAgainst(corpus: Corpus, records: Review[], subjects: Subject[]): Standing[] {
  const recorded = groupBy(records, ({ id, translation }) => reviewKey(id, translation));
  const knowsLinks = (reviews: Review[]): boolean => reviews.some(({ links }) => links);
  const watchesNewLinks = knowsLinks(records);
  return subjects.map((whole) => {
    const reviews = recorded.get(reviewKey(whole.document.id, whole.translation)) ?? [];
    // An upgrade of arqix must not turn links suspect that nobody was asked to review.
    const watchesLinks = reviews.length > 0 ? knowsLinks(reviews) : watchesNewLinks;
    const subject = watchesLinks
      ? whole
      : { ...whole, dependents: whole.dependents.filter(({ kind }) => kind !== 'link') };
    return { ...subject, reviews, ...judged(corpus, subject, reviews) };
  });
}

/** How each document that something depends on stands against these reviews. */
export function standingsGiven(corpus: Corpus, records: Review[]): Standing[] {
  const isDependedOn = ({ dependents }: Subject): boolean => dependents.length > 0;
  return standingsAgainst(corpus, records, subjectsOf(corpus).filter(isDependedOn)).filter(isDependedOn);
}

/** Against the reviews in the working tree. */
export const standingsOf: (corpus: Corpus) => Standing[] = memoized((corpus: Corpus) =>
  standingsGiven(corpus, readReviews(corpus.config.root).records),
);

/** None where no review is recorded, which spares the reading of every text. */
export function recordedStandings(corpus: Corpus): Standing[] {
  return hasReviews(corpus.config) ? standingsOf(corpus) : [];
}

const translationStates = memoized(
  (corpus: Corpus) => new Map(standingsOf(corpus).map(({ translation, state }) => [translation, state])),
);

/** `changed` means that the original was reworded since this translation was last reviewed against it. */
export function translationState(corpus: Corpus, { id = '' }: Document): ReviewState {
  return translationStates(corpus).get(id) ?? 'unreviewed';
}

/** How each document, with the texts that it includes, stands against review. One that nothing depends on is left out. */
export function reviewStatesOf(standings: readonly Standing[]): Map<Document, ReviewState> {
  const byId = new Map(standings.filter(({ translation }) => !translation).map((own) => [own.document.id, own]));
  const includersAmong = (dependents: Dependent[]): Standing[] =>
    dependents.flatMap(({ via, name = '' }) => (via === 'includes' && byId.get(name)) || []);
  const reworded = new Set(
    [...byId.values()].flatMap(({ state, suspects }) => (state === 'changed' ? includersAmong(suspects) : [])),
  );
  for (const { dependents } of reworded) for (const includer of includersAmong(dependents)) reworded.add(includer);
  return new Map([...byId.values()].map((own) => [own.document, reworded.has(own) ? 'changed' : own.state]));
}
