import { contributed } from '../../../core/contributions.js';
import { type Corpus, isMarkdown } from '../../../core/corpus/corpus.js';
import { CannotLook } from '../../../core/errors.js';
import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Report, type Rule } from '../../../core/findings/rule.js';
import type { Problem } from '../../../core/frontmatter/facts.js';
import { didYouMean } from '../../../core/text/suggest.js';
import type { Unread } from '../unread-requirements.js';

const groups = ['corpus'];

function reportProblems({ documents }: Corpus, type: Problem['type'], report: Report): void {
  for (const { file, facts, governedBy, items } of documents) {
    const isOfAKind = governedBy !== undefined || items.length > 0;
    for (const problem of facts.problems) {
      if (problem.type === type)
        report(at(file, problem), problem.message, problem.doubtful && !isOfAKind ? { severity: 'warning' } : {});
    }
  }
}

export const readingRules: Rule[] = [
  defineRule({
    id: 'DOC-002',
    name: 'unreadable-file',
    severity: 'error',
    groups,
    why: 'A file that is not UTF-8, is past a limit or may not be read would otherwise drop out of every check unnoticed. Outside the roots this is a warning.',
    check(corpus, report) {
      reportProblems(corpus, 'unreadable', report);
      for (const [file, facts] of corpus.files) {
        const problem = facts.problems.find(({ type }) => type === 'unreadable');
        if (problem && !(isMarkdown(facts) && corpus.documentAt(file)))
          report(at(file, problem), problem.message, { severity: 'warning' });
      }
      for (const { path, reason } of corpus.skipped.filter(({ type }) => type === 'ending')) {
        report(at(path), `the file name ${reason}, so this is no document; rename it`, { severity: 'warning' });
      }
      for (const { path, reason } of corpus.skipped.filter(({ type }) => type === 'unreadable')) {
        const holdsDocuments = corpus.scope.holdsDocuments(path) || corpus.scope.leadsToDocuments(path);
        report(at(path), `cannot read the folder: ${reason}`, holdsDocuments ? {} : { severity: 'warning' });
      }
    },
  }),
  defineRule({
    id: 'DOC-003',
    name: 'unreadable-frontmatter',
    severity: 'error',
    groups,
    why: 'Frontmatter must be YAML, with each key once and the known keys in their shapes; otherwise ids and links are lost. In a page that shows no sign of being meant for arqix this is a warning.',
    example: { file: EXAMPLE_FILES.persona, good: 'triples: []', bad: 'triples: none' },
    check: (corpus, report) => reportProblems(corpus, 'frontmatter', report),
  }),
  defineRule({
    id: 'DOC-004',
    name: 'illegal-id',
    severity: 'error',
    groups,
    why: 'An id consists of letters, digits, `_`, `.` and `-`, so that it can stand in a marker, an IRI and a file name.',
    example: { file: EXAMPLE_FILES.persona, good: 'id: PER-01', bad: 'id: PER 01' },
    check: (corpus, report) => reportProblems(corpus, 'id', report),
  }),
  defineRule({
    id: 'DOC-005',
    name: 'unfollowed-link',
    severity: 'warning',
    groups,
    why: 'A symbolic link is followed only to a file inside the repository. What lies behind any other is not checked.',
    check({ skipped }, report) {
      for (const { path, reason } of skipped.filter(({ type }) => type === 'link')) {
        report(
          at(path),
          `this symbolic link ${reason}, so it is not followed; move the files here, or list the link in .gitignore`,
        );
      }
    },
  }),
  defineRule({
    id: 'DOC-006',
    name: 'empty-corpus',
    severity: 'notice',
    groups,
    why: 'With no documents every check passes, which proves nothing.',
    check({ config, documents }, report) {
      if (documents.some(({ id }) => id !== undefined)) return;
      const advice = config.text === null ? 'run `arqix init`, or pass --root' : 'add one with `arqix req new`';
      report(
        config.locate('roots'),
        `the corpus is empty: there are no documents with an id in ${config.roots.join(', ') || 'any root'}; ${advice}`,
      );
    },
  }),
  defineRule({
    id: 'DOC-020',
    name: 'unread-requirement',
    severity: 'warning',
    groups: ['run', 'requirements', 'trace-scan', 'coverage', 'lost-requirements'],
    why: 'A requirement in a skipped or ignored folder, outside the roots or with another ending is in no check. Where that is meant, suppress this rule in the file, or add its folder to `skip-dirs`.',
    // arqix:implements REQ-VERIFY-21
    async check(corpus, report) {
      const { outsideTheirFolder, outsideTheRoots, passedOver } = await import('../unread-requirements.js');
      const names = ['DOC-020', 'unread-requirement'];
      const tell = ({ where, message, mayBeMeant }: Unread): void =>
        report(where, message, mayBeMeant ? { severity: 'notice' } : {});
      [...outsideTheRoots(corpus, names), ...outsideTheirFolder(corpus)].forEach(tell);
      try {
        passedOver(corpus, names).forEach(tell);
      } catch (error) {
        const gates = names.some((name) => corpus.config.rules[name] === 'error');
        if (gates || !(error instanceof CannotLook)) throw error;
        report(corpus.config.locate('roots'), `cannot look for requirements that are not read: ${error.message}`);
      }
    },
  }),
  defineRule({
    id: 'DOC-021',
    name: 'conflict-markers',
    severity: 'error',
    groups,
    why: 'A document with an unresolved merge says two things at once. Markers in a code block are an example, and pass. A single marker, or a page of no configured kind, gets a warning.',
    example: {
      file: EXAMPLE_FILES.persona,
      good: '\nBy mail.',
      bad: '\n<<<<<<< HEAD\nOn paper.\n=======\nBy mail.\n>>>>>>> mail',
    },
    check({ documents }, report) {
      for (const { file, facts, governedBy, items } of documents) {
        const isOfAKind = governedBy !== undefined || items.length > 0;
        for (const problem of facts.problems.filter(({ type }) => type === 'conflict'))
          report(at(file, problem), problem.message, problem.doubtful || !isOfAKind ? { severity: 'warning' } : {});
      }
    },
  }),
  defineRule({
    id: 'DOC-022',
    name: 'stray-frontmatter',
    severity: 'warning',
    groups,
    why: 'Only the block at the top of a file is frontmatter. A document that is pasted below another is in no check.',
    example: { file: EXAMPLE_FILES.persona, good: '\nSee PER-02.', bad: '\n---\nid: PER-02\n---' },
    check: (corpus, report) => reportProblems(corpus, 'stray-frontmatter', report),
  }),
  defineRule({
    id: 'SUP-001',
    name: 'invalid-suppression',
    severity: 'error',
    groups: ['run', 'frontmatter', 'requirements', 'markers'],
    why: 'A suppression names rules that exist and gives a reason after `--`. Without a reason it suppresses nothing.',
    example: {
      file: EXAMPLE_FILES.page,
      good: '<!-- arqix:disable-next-line LNT-011 -- the site generator makes this page -->\nSee [the API](api/index.html).',
      bad: '<!-- arqix:disable-next-line LNT-011 -->\nSee [the API](api/index.html).',
    },
    async check({ config, files }, report) {
      const known = (await contributed(config, 'rules')).flatMap(({ id, name }) => [id, name]);
      for (const [file, { suppressions }] of files) {
        for (const [index, suppression] of suppressions.entries()) {
          const { rules, reason, line } = suppression;
          if (suppressions[index - 1]?.line === line) continue;
          if (reason === '' || rules.length === 0) {
            report(
              at(file, suppression),
              'a suppression needs a rule and a reason; write `RULE -- why it does not apply`',
            );
            continue;
          }
          for (const name of rules.filter((rule) => !known.includes(rule) && !config.lacksPlugins)) {
            report(
              at(file, suppression),
              `there is no rule \`${name}\`${didYouMean(name, known, '`arqix explain` lists them')}`,
            );
          }
        }
      }
    },
  }),
];
