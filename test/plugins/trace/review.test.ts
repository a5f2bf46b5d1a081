import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { addRequirement, fileOf, translation } from '../../support/documents.js';
import { EXAMPLE, exampleRepo, Repo } from '../../support/repo.js';

const REVIEWS = '.arqix/reviews.jsonl';

function reviewed(repo = exampleRepo()) {
  repo.must('trace review');
  return repo;
}

const suspects = (repo) =>
  repo
    .json('trace suspect')
    .suspects.flatMap(({ id, dependents }) => dependents.map(({ kind, name }) => `${id} ${kind} ${name}`));

describe('suspect links', () => {
  // arqix:verifies REQ-EVIDENCE-03
  it('names the tests and code of a reworded requirement, in a shallow clone, until it is reviewed', () => {
    const origin = reviewed().commit().edit(EXAMPLE.requirement, 'refuse it', 'accept it').commit();
    const repo = new Repo();
    repo.git('pull', '-q', '--depth=1', `file://${origin.root}`, 'main');
    const { status, stdout } = repo.run('trace suspect');
    expect(status).toBe(1);
    expect(stdout).toContain(
      '- When a coupon has expired, the checkout SHALL refuse it.\n  + When a coupon has expired, the checkout SHALL accept it.',
    );
    expect(stdout).toContain('tests/checkout.rs:1 refuses_an_expired_coupon');
    expect(stdout).toContain('src/checkout.rs:1 accepts');

    expect(repo.run('verify')).toMatchObject({ status: 1, stdout: expect.stringContaining('FAIL suspect') });

    const before = repo.tree();
    expect(repo.must(`trace review ${EXAMPLE.id} --dry-run`)).toContain('would clear 2 suspect links');
    expect(repo.tree()).toEqual(before);
    repo.must(`trace review ${EXAMPLE.id}`);
    expect(repo.must('trace suspect')).toBe('no suspect links\n');
  });

  // arqix:verifies REQ-EVIDENCE-04
  it('takes no notice of wrapping, line ends, invisible spacing, emphasis, metadata or a move', () => {
    const repo = reviewed(exampleRepo().edit(EXAMPLE.story, 'pay less.', 'pay less. 支付更少。[Why](../../a.md)'));
    const recorded = repo.read(REVIEWS);
    const retyped = repo
      .read(EXAMPLE.requirement)
      .replace('expired, the checkout SHALL', 'expired,\u00A0 the  check\u200Bout <!-- why -->  \n**SHALL**')
      .replace('priority: high', 'priority: low')
      .replace('title: Reject', 'title: Refuse');
    repo.remove(EXAMPLE.requirement).write('docs/elsewhere.md', `\uFEFF${retyped.replaceAll('\n', '\r\n')}`);
    repo
      .edit(EXAMPLE.story, /Pay with a Coupon/g, 'Redeem')
      .edit(EXAMPLE.story, '更少。[Why](../../a.md)', '\n更少。[Why](b.md)');
    repo.edit('sources/coupon-terms.txt', / /g, '\r\n');
    expect(repo.json('trace suspect')).toMatchObject({ status: 0, suspects: [], unreviewed: [] });
    expect(reviewed(repo).read(REVIEWS)).toBe(recorded);
    // A review that nothing can make suspect would pass all of the above.
    repo.edit('docs/elsewhere.md', 'refuse it', 'accept it');
    expect(repo.json('trace suspect').suspects).toMatchObject([{ id: EXAMPLE.id }]);
  });

  // arqix:verifies REQ-EVIDENCE-03
  it('follows stories to requirements, sources to claims, and originals to each translation', () => {
    const repo = reviewed(
      exampleRepo({
        'docs/de/a.md': translation('US-DE', 'US-01-01-01', 'Ich zahle weniger.'),
        'docs/fr/a.md': translation('US-FR', 'US-01-01-01', 'Je paie moins.'),
      }),
    );
    repo.edit(EXAMPLE.story, 'pay less', 'pay nothing').append('sources/coupon-terms.txt', '\nExcept on Sundays.\n');
    expect(repo.must('trace review US-DE')).toContain('US-DE: cleared 1 suspect link');
    expect(suspects(repo).sort()).toEqual([
      'SRC-0001 claim US-01-01-01',
      `US-01-01-01 derived ${EXAMPLE.id}`,
      'US-01-01-01 translation US-FR',
    ]);
    expect(repo.run('trace suspect').stdout).toContain('+ Except on Sundays.');
  });

  it('accepts no translation unseen with the id of its original', () => {
    const repo = reviewed()
      .write('docs/de/a.md', translation('US-DE', 'US-01-01-01', 'Ich zahle weniger.'))
      .commit();
    repo.edit(EXAMPLE.story, 'pay less', 'pay nothing').commit().must('trace review US-01-01-01');
    expect(repo.codes('report translations')).toContain('I18N-002');
    repo.must('trace review US-DE');
    expect(repo.codes('report translations')).not.toContain('I18N-002');
  });

  it('counts code and strike-through in a requirement, and not the notes below it', () => {
    const repo = reviewed(
      exampleRepo().append(EXAMPLE.requirement, '\n```\nmax = 30\n```\n\n### Notes\n\nSee the terms.\n'),
    );
    expect(repo.edit(EXAMPLE.requirement, 'the terms', 'the law').run('trace suspect').status).toBe(0);
    repo.edit(EXAMPLE.requirement, 'max = 30', 'max = 14').edit(EXAMPLE.requirement, 'refuse', '~~refuse~~');
    expect(repo.json('trace suspect').suspects[0].change).toMatch(/\+ .*SHALL ~~refuse~~ it.\n\+ max = 14/);
  });

  it('keeps an unknown algorithm and a missing review apart from a change', () => {
    const repo = addRequirement(reviewed(), 'REQ-01-01-01-02').edit(
      REVIEWS,
      /(01-01-01-01","fingerprint":")text1/,
      '$1text9',
    );
    expect(repo.json('trace suspect')).toMatchObject({
      status: 0,
      suspects: [],
      unverifiable: [EXAMPLE.id],
      unreviewed: ['REQ-01-01-01-02'],
      diagnostics: [{ code: 'SUS-003' }, { code: 'SUS-002', message: expect.stringContaining('cannot verify') }],
    });
  });

  it('keeps the stored format, which every later release must read', () => {
    const text = 'When a coupon has expired, the checkout SHALL refuse it.';
    const digest = createHash('sha256').update(text).digest('hex').slice(0, 32);
    expect(reviewed().read(REVIEWS)).toContain(
      `{"version":1,"id":"${EXAMPLE.id}","fingerprint":"text1:${digest}","text":"${text}","links":"all"}\n\n`,
    );
  });

  // arqix:verifies REQ-EVIDENCE-05
  it('merges the reviews of two branches without a conflict', () => {
    const repo = reviewed().commit();
    const branch = (id, slug) => {
      repo.git('switch', '-qc', slug, 'main');
      addRequirement(repo, id, slug).git('checkout', '-q', EXAMPLE.story);
      reviewed(repo).commit();
    };
    branch('REQ-01-01-01-02', 'ship');
    branch('REQ-01-01-01-03', 'wrap');
    repo.git('merge', '-q', '--no-edit', 'ship');
    repo
      .edit(fileOf('REQ-01-01-01-02', 'ship'), 'SHALL', 'MAY')
      .edit(fileOf('REQ-01-01-01-03', 'wrap'), 'SHALL', 'MAY');
    expect(suspects(repo)).toEqual(['REQ-01-01-01-02 test does ship', 'REQ-01-01-01-03 test does wrap']);
  });

  it.each([
    ['<<<<<<< HEAD', 'merge conflict'],
    ['{"version":2}', 'upgrade arqix'],
    ['{"version":1,"id":', 'not a review'],
  ])('refuses a file with %s, and leaves it alone', (line, message) => {
    const repo = exampleRepo({ [REVIEWS]: `\n${line}\n` });
    const { status, stderr } = repo.run('trace review');
    expect([status, repo.read(REVIEWS)]).toEqual([2, `\n${line}\n`]);
    expect(stderr).toMatch(new RegExp(`reviews.jsonl:2.*${message}`));
  });
});

it('warns of an included file that no review covers, and watches it once it has an id', () => {
  const part = 'docs/en/architecture/part.md';
  const repo = reviewed(
    exampleRepo({ [part]: '- at once\n' }).edit(
      EXAMPLE.requirement,
      'refuse it.',
      '$&\n<!-- arqix:include ../part.md -->',
    ),
  );
  expect(repo.json('trace suspect').diagnostics).toMatchObject([{ code: 'SUS-004', file: EXAMPLE.requirement }]);
  reviewed(repo.edit(part, /^/, '---\nid: PART\n---\n\n'));
  expect(repo.json('trace suspect').diagnostics).toEqual([]);
  repo.edit(part, 'at once', 'later');
  expect(repo.json('trace coverage').requirements).toMatchObject([{ id: EXAMPLE.id, state: 'suspect' }]);
  repo.must('trace review PART');
  expect(repo.json('trace coverage').requirements).toMatchObject([{ state: 'linked' }]);
});
