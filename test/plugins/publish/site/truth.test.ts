import { utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

import { EXAMPLE, exampleRepo, plainRepo, Repo } from '../../../support/repo.js';
import { specRepo } from '../../loop/support.js';
import { brokenLinks, built, doubtedRepo, page, wordsOf } from './support.js';

const STORY = 'doc/US-01-01-01.html';

// arqix:verifies REQ-SITE-09
describe('the site', () => {
  it('shows a rewording, a missing result and a failure wherever the requirement stands', () => {
    const repo = doubtedRepo();
    const site = built(repo);
    for (const file of [`doc/${EXAMPLE.id}.html`, STORY, 'matrix.html', 'specification/WF-01-01.html'])
      expect(wordsOf(site[file]), file).toMatch(/(?=.* suspect ).*- When a .*refuse it.* \+ When a .*decline it/);
    for (const file of [STORY, 'matrix.html']) {
      expect(wordsOf(site[file])).toMatch(/02 log not-run .*not-run does log/);
      expect(wordsOf(site[file])).toMatch(/03 sum failed (functional US-01-01-01 )?failed adds four adds one 2 more/);
    }
    expect(wordsOf(site[STORY])).toMatch(/a test failed .*Tests pays \S+ failed/);
    expect(wordsOf(site['index.html'])).toMatch(
      /0% passed not-run 1 suspect 1 failed 1 .*Pay with a Coupon a test failed/,
    );
    expect(repo.json('trace coverage').requirements.map(({ state }) => state)).toEqual([
      'suspect',
      'not-run',
      'failed',
    ]);
    repo.edit(EXAMPLE.requirement, 'decline', 'reject');
    expect(wordsOf(built(repo)['matrix.html'])).toContain('SHALL reject it');
  });

  it('refuses two requirements with one id, as `trace coverage` fails on them', () => {
    const copy = EXAMPLE.requirement.replace(/[^/]*$/, 'copy.md');
    const repo = exampleRepo();
    repo.write(copy, repo.read(EXAMPLE.requirement).replace('refuse it', 'log it'));
    expect(repo.run('publish site')).toMatchObject({ status: 2, stderr: expect.stringMatching(/copy\.md.*used by 2/) });
    expect(repo.json('trace coverage')).toMatchObject({
      status: 1,
      diagnostics: [{ code: 'LNT-002' }, { file: copy }],
    });
  });

  it('says so when a report has become older than its tests', () => {
    const repo = doubtedRepo();
    const files = ['index.html', 'matrix.html', 'doc/REQ-01-01-01-03.html'];
    const noticed = (site) => files.filter((file) => wordsOf(site[file]).includes('Old results'));
    expect(noticed(built(repo))).toEqual([]);
    utimesSync(repo.path('junit.xml'), 1, 1);
    const { stdout, stderr } = repo.run('publish site');
    expect(stdout + stderr).toContain('TRC-RUN-003');
    expect(noticed(built(repo))).toEqual(files);
  });

  it('refuses frontmatter that it cannot read, and says so where a requirement is no longer one', () => {
    const long = (id) => page(id, 'rdf:\n  type: [arqix:classes/functional-requirement]', 'It SHALL hold.');
    const file = 'docs/en/architecture/req/REQ-2.md';
    const repo = new Repo({ 'docs/en/architecture/req/REQ-1.md': long('REQ-1'), [file]: long('REQ-2') });
    expect(wordsOf(built(repo)['index.html'])).not.toContain('Incomplete');
    for (const [whole, broken] of [
      ['rdf:', ' rdf:'],
      ['  type', 'type'],
      ['---', ' ---'],
      ['id: ', 'id:'],
    ]) {
      const { status, diagnostics } = repo.write(file, long('REQ-2').replace(whole, broken)).json('publish site');
      expect(diagnostics[0], broken).toMatchObject({ file });
      if (status !== 0) continue;
      for (const name of ['index', 'matrix', 'specification'])
        expect(wordsOf(repo.read(`site/${name}.html`))).toMatch(/^ Incomplete .*REQ-2\.md/);
    }
  });

  const SECOND = 'docs/en/requirements/REQ-0002-two.md';
  const moved = (to) => (repo) => repo.write(to, repo.read(SECOND)).remove(SECOND).commit();
  it.each([
    ['loses its id', 'PUB-005', (repo) => repo.edit(SECOND, /^id: .*\n/m, '')],
    ['gets an unknown class', 'PUB-005', (repo) => repo.edit(SECOND, 'title:', 'class: Quality\ntitle:')],
    ['translates nothing', 'PUB-005', (repo) => repo.edit(SECOND, 'title:', 'translation-of: REQ-9\ntitle:')],
    ['gets another ending', 'DOC-002', moved(SECOND.replace('.md', '.MD'))],
    ['lies in a skipped folder', 'DOC-020', moved('docs/en/requirements/target/REQ-0002.md')],
    [
      'is pasted below a page',
      'DOC-022',
      (repo) => repo.write('docs/en/notes.md', `${page('NOTES', '', 'Notes.')}\n${repo.read(SECOND)}`).remove(SECOND),
    ],
    [
      'is gone, and its test is not',
      'TRC-001',
      (repo) => repo.remove(SECOND).write('a.test.js', "// arqix:verifies REQ-0002\ntest('a', () => {});\n"),
    ],
  ])('is marked incomplete when a requirement %s', (_, code, spoil) => {
    const repo = plainRepo();
    for (const title of ['One', 'Two']) repo.must(`req new --title ${title} --statement`, 'The pump SHALL stop.');
    spoil(repo);
    expect(repo.json('publish site')).toMatchObject({ status: 0, diagnostics: [{ code, severity: 'warning' }] });
    expect(wordsOf(repo.read('site/index.html'))).toMatch(/^ Incomplete /);
  });

  it('shows a tag that nothing closes as the word that it is', () => {
    const sentence = 'The page SHALL have a <title> and a <Textarea rows=2> in <root>, and no <table>.';
    const repo = plainRepo();
    const { path } = repo.json('req new --title Tags --statement', sentence);
    repo.append(path, '\n<dir>\n\nOne<br>more <kbd>key</kbd>.\n');
    const site = built(repo);
    for (const file of ['doc/REQ-0001.html', 'specification.html'])
      expect(wordsOf(site[file]), file).toContain(sentence);
    expect(site['doc/REQ-0001.html']).toMatch(/(&lt;|&#x3C;)dir>.*One<br>more <kbd>key/s);
  });

  it('says that a board is damaged, what is ready, and which cancellation lacks its note', () => {
    const repo = exampleRepo();
    for (const title of ['One', 'Two']) repo.must('work new coupons --title', title);
    repo.must('work move coupons WP02 --to canceled --note gone');
    const log = Object.keys(repo.tree()).find((file) => file.endsWith('events.jsonl'));
    expect(wordsOf(built(repo)['board.html'])).toMatch(/finished Planned 1 WP01 One ready .*Two \S+ gone/);
    repo.edit(log, '"gone"', 'null').edit(log, /^\{/, '');
    const { status, diagnostics } = repo.json('publish site');
    expect([status, diagnostics]).toEqual([
      0,
      expect.arrayContaining([expect.objectContaining({ file: log, line: 1 })]),
    ]);
    expect(wordsOf(repo.read('site/board.html'))).toMatch(/Incomplete .*events\.jsonl:1.*Two no note/);
  });

  it('keeps a reader in their language, counts a translated claim once, and marks an outdated translation', () => {
    const claim = /<!-- arqix:claim.*-->/.exec(exampleRepo().read(EXAMPLE.story))[0];
    const german = (id, original, body) =>
      page(id, `title: ${id} auf Deutsch\nmeta: {lang: de, translation-of: ${original}}`, body);
    const repo = exampleRepo({
      'docs/de/zahlen.md': german(
        'US-DE-1',
        'US-01-01-01',
        `Siehe ${EXAMPLE.id} und [dort](../../${EXAMPLE.requirement}).\n\n${claim}\nEr gilt 30 Tage.`,
      ),
      'docs/de/ablehnen.md': german('REQ-DE-1', EXAMPLE.id, 'Die Kasse MUSS ablehnen.'),
    }).commit();
    const site = built(repo);
    expect(site['doc/US-DE-1.html']).not.toContain(`doc/${EXAMPLE.id}.html`);
    expect(site['doc/REQ-DE-1.html']).not.toContain(STORY);
    expect(site['doc/SRC-0001.html']).toMatch(/US-01-01-01.html#claim-1"[^>]*>[^<]*valid for 30 days/);
    expect(site['doc/SRC-0001.html']).toContain('href="../files/sources/coupon-terms.txt"');
    expect(site['doc/SRC-0001.html']).not.toContain('US-DE-1');
    expect(wordsOf(site['sources.html'])).toMatch(/ 1 Show more/);
    expect(site['doc/US-DE-1.html']).not.toContain('Outdated');
    expect(brokenLinks(site)).toEqual([]);
    const reworded = built(repo.edit(EXAMPLE.story, 'valid for 30 days', 'valid for 31 days'));
    expect(reworded['doc/US-DE-1.html']).toContain('Outdated');
    expect(reworded['doc/SRC-0001.html']).toContain('valid for 31 days');
  });

  it('shows levels, children and recorded checks', () => {
    const repo = new Repo();
    repo.must('init --preset levels');
    const item = (id, fields) => page(id, `title: Title of ${id}\n${fields}`, 'It SHALL hold.');
    repo.write('docs/en/system/SYS-0001.md', item('SYS-0001', ''));
    repo.write('docs/en/software/SWR-0001.md', item('SWR-0001', 'derived-from: SYS-0001'));
    repo.must('trace record SWR-0001 --method inspection --result fail --note', 'Too slow');
    const site = built(repo);
    expect(wordsOf(site['matrix.html'])).toMatch(
      /SYS-0001 failed system .*SWR-0001 failed software functional SYS-0001/,
    );
    expect(wordsOf(site['doc/SYS-0001.html'])).toMatch(/Derived requirements 0 of 1 .*SWR-0001 failed/);
    expect(wordsOf(site['doc/SWR-0001.html'])).toMatch(/Recorded checks Inspection by tester.* Too slow failed/);
    expect(wordsOf(site['index.html'])).toContain('Coverage by level System 0 of 1 Software 0 of 1');
    expect(wordsOf(site['specification.html'])).toMatch(/System requirements .*Software requirements/);
  });

  it('publishes a repository with nothing yet, or with only specs', () => {
    for (const repo of [new Repo(), plainRepo()]) expect(brokenLinks(built(repo))).toEqual([]);
    const site = built(specRepo());
    expect(brokenLinks(site)).toEqual([]);
    expect(Object.values(site).join()).toContain('AT-4');
    expect(Object.values(site).join()).not.toMatch(/AT-5|ole-ano/);
  });
});
