import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Document, Identified } from '../../../core/corpus/document.js';
import { edgesOfKind } from '../../../core/graph/edges.js';

/** What a requirement says. When this changes, a run on it is stale. */
export function statementOf(document: Document): string {
  return document.facts.statement?.blocks.join(' ') || (document.title ?? '');
}

/** The live requirements of a story, whichever side holds the link. */
export function requirementsOfStory(corpus: Corpus, story: Identified): Identified[] {
  const ids = new Set([
    ...edgesOfKind(corpus, 'has-requirement').flatMap(({ from, to }) => (from === story.id ? to : [])),
    ...['derived-from', 'is-requirement-for-story']
      .flatMap((kind) => edgesOfKind(corpus, kind))
      .flatMap(({ from, to }) => (to === story.id ? from : [])),
  ]);
  return corpus.requirements.filter(({ id, isRetired }) => ids.has(id) && !isRetired);
}
