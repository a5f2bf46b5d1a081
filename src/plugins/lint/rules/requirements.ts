import { groupBy } from '../../../core/collections.js';
import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { REQUIREMENT_KINDS } from '../../../core/graph/terms.js';
import { idMatchesOf } from './id-matches.js';
import { checkFileName, checkIri, checkRepeats, checkRequiredMeta, checkSlug, governedRequirements } from './shared.js';

const groups = ['requirements'];
const file = EXAMPLE_FILES.requirement;
const goodId = 'id: REQ-01-01-01-01';

export const requirementRules: Rule[] = [
  defineRule({
    id: 'REQ-ID-001',
    name: 'requirement-file',
    severity: 'error',
    groups,
    why: 'A file in the requirements folder has frontmatter, and its name starts with its id. Only `index.md` is exempt.',
    example: { file, good: goodId, bad: 'id: REQ-01-01-01-02' },
    reads: 'document',
    check(corpus, report) {
      for (const document of corpus.documents) {
        if (document.facts.frontmatter || !document.isGovernedAs('requirement')) continue;
        report(at(document.file), 'a requirement needs readable frontmatter; `arqix req new` writes it');
      }
      for (const document of governedRequirements(corpus)) checkFileName(document, report);
    },
  }),
  defineRule({
    id: 'REQ-ID-002',
    name: 'requirement-id',
    severity: 'error',
    groups,
    why: "A requirement has an id that matches its kind's `id-pattern`; without one, under `story-driven`, REQ-NN-NN-NN-NN.",
    example: { file, good: goodId, bad: 'id: REQ-1' },
    reads: 'document',
    check(corpus, report) {
      const isNumbered = corpus.config.modules.includes('story-driven');
      for (const document of governedRequirements(corpus)) {
        const { id, governedBy: kind } = document;
        if (id === undefined) report(document.location, 'the requirement has no id; give it one');
        else if (idMatchesOf(corpus).get(kind)?.get(document) === null)
          report(document.location, `the id \`${id}\` does not match \`${kind.idPattern}\``);
        else if (isNumbered && kind.numbering && !kind.idTemplate && !document.numbering) {
          report(document.location, `the id \`${id}\` is not REQ-NN-NN-NN-NN; \`arqix req new --story ID\` mints one`);
        }
      }
    },
  }),
  defineRule({
    id: 'REQ-ID-003',
    name: 'requirement-iri',
    severity: 'error',
    groups,
    fixable: true,
    why: "A requirement's iri is `arqix:requirements/` and its id in lower case.",
    example: { file, good: 'iri: arqix:requirements/req-01-01-01-01', bad: 'iri: arqix:requirements/coupons' },
    reads: 'document',
    check(corpus, report) {
      for (const document of governedRequirements(corpus)) {
        const { id, governedBy } = document;
        if (id && governedBy.naming !== 'free')
          checkIri(corpus, document, `arqix:${governedBy.namespace}/${id.toLowerCase()}`, report);
      }
    },
  }),
  defineRule({
    id: 'REQ-ID-004',
    name: 'requirement-slug',
    severity: 'error',
    groups,
    fixable: true,
    why: 'FM-004, for requirements.',
    example: { file, good: 'slug: reject-expired-coupons', bad: 'slug: coupons' },
    reads: 'document',
    check(corpus, report) {
      for (const document of governedRequirements(corpus)) checkSlug(document, report);
    },
  }),
  defineRule({
    id: 'REQ-ID-005',
    name: 'duplicate-requirement',
    severity: 'error',
    groups,
    why: 'LNT-002, for requirements: reported on the later file.',
    example: {
      file: 'docs/en/architecture/req/REQ-01-01-01-02-copy.md',
      good: '---\nid: REQ-01-01-01-02\n---',
      bad: `---\n${goodId}\n---`,
    },
    reads: 'graph',
    check: (corpus, report) => checkRepeats(governedRequirements(corpus), 'id', report),
  }),
  defineRule({
    id: 'REQ-ID-006',
    name: 'requirement-numbering',
    severity: 'error',
    groups,
    module: 'story-driven',
    why: "A story's requirements count from 01 without gaps, so that a lost one shows. Retire a requirement rather than delete it.",
    example: { file, good: goodId, bad: 'id: REQ-01-01-01-03' },
    reads: 'graph',
    check(corpus, report) {
      const numbered = governedRequirements(corpus).filter(({ numbering }) => numbering);
      for (const [story, members] of groupBy(numbered, ({ numbering }) => numbering?.story)) {
        const numbers = [...new Set(members.map(({ numbering }) => numbering?.number ?? 0))].sort((a, b) => a - b);
        const gap = numbers.findIndex((number, index) => number !== index + 1);
        const after = gap < 0 ? undefined : members.find(({ numbering }) => numbering?.number === numbers[gap]);
        if (!after) continue;
        const expected = `REQ-${story}-${String(gap + 1).padStart(2, '0')}`;
        report(after.location, `the numbering has a gap: expected ${expected} here; restore that one, or renumber`);
      }
    },
  }),
  defineRule({
    id: 'REQ-KIND-001',
    name: 'requirement-class',
    severity: 'error',
    groups,
    why: 'A requirement is exactly one of functional, quality or constraint. Coverage gates only the first.',
    example: { file, good: 'arqix:classes/functional-requirement', bad: 'arqix:classes/requirement' },
    reads: 'document',
    check(corpus, report) {
      for (const document of governedRequirements(corpus)) {
        if (document.types.filter((type) => REQUIREMENT_KINDS.has(type)).length === 1) continue;
        report(
          document.locate('rdf', 'type'),
          `\`rdf.type\` must list exactly one of ${[...REQUIREMENT_KINDS.keys()].join(', ')}`,
        );
      }
    },
  }),
  defineRule({
    id: 'REQ-META-001',
    name: 'requirement-meta',
    severity: 'error',
    groups,
    why: "The keys in the kind's `required-meta` must have a value.",
    example: { file, good: 'owner: shop-team', bad: 'owner:' },
    reads: 'document',
    check(corpus, report) {
      for (const document of governedRequirements(corpus)) checkRequiredMeta(document, report);
    },
  }),
];
