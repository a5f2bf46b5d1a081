import { groupBy } from '../../../core/collections.js';
import { type Document, hasId, type Identified } from '../../../core/corpus/document.js';
import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { suggester } from '../../../core/text/suggest.js';
import { idMatchesOf } from './id-matches.js';

const groups = ['run'];

export const idRules: Rule[] = [
  defineRule({
    id: 'LNT-002',
    name: 'duplicate-id',
    severity: 'error',
    groups: [...groups, 'unique-ids'],
    why: 'Links and markers find a document by its id, so no two may share one.',
    example: { file: EXAMPLE_FILES.page, good: '---\nid: guide\n---', bad: '---\nid: PER-01\n---' },
    reads: 'graph',
    check(corpus, report) {
      const repeated = corpus.documents.filter(hasId).filter((document) => corpus.byId(document.id) !== document);
      for (const [id, later] of groupBy(repeated, (document) => document.id)) {
        const holders = [corpus.byId(id) as Identified, ...later];
        for (const [index, { location }] of holders.entries()) {
          const related = holders[index === 0 ? 1 : 0]?.location;
          report(location, `the id \`${id}\` is used by ${holders.length} documents; give each its own`, { related });
        }
      }
    },
  }),
  defineRule({
    id: 'LNT-006',
    name: 'id-pattern',
    severity: 'error',
    groups,
    why: "An id in the folder of a kind must match that kind's `id-pattern`, and the pattern must be valid.",
    example: { file: EXAMPLE_FILES.source, good: 'id: SRC-0001', bad: 'id: SRC-1' },
    reads: 'document',
    check(corpus, report) {
      for (const kind of corpus.config.kinds.filter(({ idPattern }) => idPattern !== undefined)) {
        const matches = idMatchesOf(corpus).get(kind);
        if (!matches)
          report(
            corpus.config.locate('kinds', kind.name, 'id-pattern'),
            `\`${kind.idPattern}\` is not a valid regular expression`,
          );
        for (const [{ id, location }, match] of matches ?? []) {
          if (!match)
            report(
              location,
              `the id \`${id}\` does not match \`${kind.idPattern}\`, the id-pattern of the kind ${kind.name}`,
            );
        }
      }
    },
  }),
  defineRule({
    id: 'LNT-007',
    name: 'id-encodes-story',
    severity: 'error',
    groups,
    why: 'Where an `id-pattern` has a `story` group, it must name the story that the document derives from, and `story` and `seq` together must be unique.',
    example: {
      file: EXAMPLE_FILES.requirement,
      good: 'id: REQ-01-01-01-01',
      bad: 'id: REQ-01-01-07-01',
      with: { 'arqix.toml': "[kinds.req]\nid-pattern = '^REQ-(?P<story>\\d\\d-\\d\\d-\\d\\d)-(?P<seq>\\d{2})$'" },
    },
    reads: 'graph',
    check(corpus, report) {
      for (const matches of idMatchesOf(corpus).values()) {
        const seen = new Map<string, Document>();
        for (const [document, match] of matches) {
          const { story, seq } = match?.groups ?? {};
          if (story === undefined) continue;
          const [link] = document.links('derived-from');
          const parent = link && corpus.byIri(link.object)?.id;
          if (link && parent && !parent.endsWith(story)) {
            report(
              at(document.file, link),
              `the id names the story \`${story}\`, but the document derives from ${parent}; make them agree`,
            );
          }
          const earlier = seen.get(`${story} ${seq}`) ?? document;
          seen.set(`${story} ${seq}`, earlier);
          if (seq !== undefined && earlier.id !== document.id) {
            report(document.location, `${earlier.id} already has number ${seq} in story ${story}; take the next`, {
              related: earlier.location,
            });
          }
        }
      }
    },
  }),
  defineRule({
    id: 'LNT-010',
    name: 'unknown-translation-source',
    severity: 'error',
    groups,
    why: '`meta.translation-of` must be the id of a document.',
    example: {
      file: 'docs/de/shopper.md',
      good: '---\nid: PER-01-de\nmeta:\n  translation-of: PER-01\n---',
      bad: '---\nid: PER-01-de\nmeta:\n  translation-of: PER-02\n---',
    },
    reads: 'graph',
    check(corpus, report) {
      const suggest = suggester(() => corpus.allIds());
      for (const document of corpus.documents) {
        const source = document.translationOf;
        if (source === undefined || corpus.byId(source)) continue;
        report(document.location, `this translates \`${source}\`, but no document has that id${suggest(source)}`);
      }
    },
  }),
];
