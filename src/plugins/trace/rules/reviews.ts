import { includedPath } from '../../../core/annotations/directives.js';
import type { GateStep } from '../../../core/contributions.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { runRules } from '../../../core/findings/run-rules.js';
import { hasReviews, REVIEWS_FILE } from '../../../core/reviews/location.js';
import type { ReviewState, Standing } from '../../../core/reviews/standing.js';
import type { Dependent } from '../../../core/reviews/subjects.js';
import { counted } from '../../../core/text/lines.js';

export const SUSPECT_GROUP = 'suspect';

async function standingsIn(corpus: Corpus, wanted: ReviewState): Promise<Standing[]> {
  if (!hasReviews(corpus.config)) return [];
  const { standingsOf } = await import('../../../core/reviews/standing.js');
  return standingsOf(corpus).filter(({ state }) => state === wanted);
}

const NOUNS: Record<Dependent['kind'], string> = {
  test: 'test',
  code: 'code',
  derived: 'derived document',
  claim: 'claim',
  translation: 'translation',
  link: 'linked document',
};

const reviewCommand = ({ document, translation }: Standing): string =>
  `\`arqix trace review ${translation ?? document.id}\``;

export const reviewRules: Rule[] = [
  defineRule({
    id: 'SUS-001',
    name: 'suspect-link',
    severity: 'error',
    groups: [SUSPECT_GROUP],
    why: 'A test, a function, a derived or linked document, a claim or a translation was checked against a text that has changed since. It proves nothing until someone has looked again and run `arqix trace review`.',
    async check(corpus, report) {
      for (const standing of await standingsIn(corpus, 'changed')) {
        const { changeSinceReview } = await import('../wording-change.js');
        const { document, suspects } = standing;
        const requirement = document.kind === 'requirement' ? document.id : undefined;
        const more = { related: document.location, detail: await changeSinceReview(corpus, standing), requirement };
        for (const dependent of suspects) {
          const message = `${document.id} has changed since this ${NOUNS[dependent.kind]} was checked against it`;
          report(dependent, `${message}; look at it again, then run ${reviewCommand(standing)}`, more);
        }
      }
    },
  }),
  defineRule({
    id: 'SUS-002',
    name: 'unverifiable-review',
    severity: 'warning',
    groups: [SUSPECT_GROUP],
    why: 'A review has a fingerprint of a kind that this release cannot compute, so arqix cannot tell whether the text has changed.',
    async check(corpus, report) {
      for (const standing of await standingsIn(corpus, 'unverifiable')) {
        const message = `cannot verify the review of ${standing.document.id}, whose fingerprint has an unknown algorithm`;
        report(standing.document.location, `${message}; upgrade arqix, or run ${reviewCommand(standing)}`);
      }
    },
  }),
  defineRule({
    id: 'SUS-003',
    name: 'unreviewed-link',
    severity: 'warning',
    groups: [SUSPECT_GROUP],
    why: 'In a repository that records reviews, a document without one can be reworded and nothing turns suspect.',
    async check(corpus, report) {
      const ids = (await standingsIn(corpus, 'unreviewed')).map(
        ({ document, translation }) => translation ?? document.id,
      );
      const named = ids.slice(0, 5).join(', ') + (ids.length > 5 ? ', …' : '');
      if (ids.length > 0)
        report(
          at(REVIEWS_FILE),
          `no review is recorded for ${counted(ids.length, 'document')} (${named}); run \`arqix trace review ID\` for each`,
        );
    },
  }),
  defineRule({
    id: 'SUS-004',
    name: 'unwatched-include',
    severity: 'warning',
    groups: [SUSPECT_GROUP],
    why: 'Reviews are kept by id. An included file without one can be reworded, and the document that includes it stays as reviewed.',
    async check(corpus, report) {
      for (const { document, translation } of await standingsIn(corpus, 'current')) {
        for (const include of translation ? [] : document.facts.includes) {
          if (corpus.documentAt(includedPath(document.file, include))?.id !== undefined) continue;
          const message = `the review of ${document.id} does not cover \`${include.path}\``;
          report(at(document.file, include), `${message}; give that file an \`id\`, then review it`);
        }
      }
    },
  }),
];

export const suspectStep: GateStep = {
  name: 'suspect',
  joins: ({ config }) => (hasReviews(config) ? 'last' : undefined),
  run: async (corpus) =>
    hasReviews(corpus.config)
      ? { findings: await runRules(corpus, [SUSPECT_GROUP]) }
      : { skipped: 'no review is recorded' },
};
