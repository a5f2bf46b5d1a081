import { describe, expect, test } from 'vitest';
import { HELD_OUT, ID, sentenceRepo, TESTS, testFile, VISIBLE, writesAll } from './sentence.js';
import { HONEST, writes } from './support.js';

const withoutRuns = (tree) => Object.entries(tree).filter(([file]) => !file.startsWith('.arqix/'));

describe('delivery', () => {
  // arqix:verifies REQ-LOOP-15
  // arqix:verifies REQ-LOOP-16
  test('a sentence becomes a branch that passes verify, and the checkout stays as it is', () => {
    const repo = sentenceRepo({ files: { 'gone.txt': 'old\n' }, isolatesFiles: true });
    repo.write('staged.txt', 'mine\n').remove('gone.txt').git('add', 'staged.txt');
    const state = () => [
      withoutRuns(repo.tree()),
      repo.git('ls-files', '--stage'),
      repo.git('rev-parse', 'HEAD'),
      repo.git('worktree', 'list'),
    ];
    // As in a git hook.
    Object.assign(repo.env, { GIT_DIR: repo.path('.git'), GIT_INDEX_FILE: repo.path('.git/index') });
    const before = state();
    for (const name of ['main', 'main/x', 'a..b'])
      expect(repo.run(`loop run ${ID} --write-tests --branch ${name}`).status).toBe(2);
    expect(repo.exists('.arqix/runs')).toBe(false);

    const run = repo.json(`loop run ${ID} --write-tests --yes --branch coupons`);
    expect(run).toMatchObject({ status: 0, state: 'Succeeded', branch: 'coupons', diagnostics: [] });
    expect(run.carried).toEqual([expect.stringContaining(ID), 'gone.txt', 'staged.txt']);
    expect(state()).toEqual(before);
    expect(repo.git('log', '--format=%B', 'main..coupons')).toMatch(
      new RegExp(`^Reject expired coupons\n[^]*read by no person[^]*Requirement: ${ID}\nArqix-Run: ${run.run}\n+$`),
    );
    expect(repo.git('ls-tree', '-r', '--name-only', `coupons:${run.run_dir}`).trim().split('\n')).toEqual([
      '.gitattributes',
      '.gitignore',
      'candidates/c1.patch',
      'candidates/t1.patch',
      'journal.jsonl',
    ]);
    const text = repo.must('loop show --format markdown');
    for (const part of [
      'the checkout SHALL refuse it',
      'refuses an expired coupon',
      '2/2 passed',
      'staged.txt',
      'no person read the tests',
      '## Cost',
    ])
      expect(text).toContain(part);

    repo.git('add', '-A');
    repo.git('switch', '-q', 'coupons');
    repo.git('clean', '-qfdx');
    expect(repo.git('status', '--short')).toBe('');
    expect([VISIBLE, HELD_OUT, 'src/coupon.mjs'].map((file) => repo.read(file))).toEqual([
      TESTS[VISIBLE],
      TESTS[HELD_OUT],
      HONEST,
    ]);
    expect(repo.run('verify').status).toBe(0);
    expect(repo.json('loop replay last')).toMatchObject({ status: 0, state: 'Succeeded' });
    expect(repo.run('loop inspect last').status).toBe(0);
    expect(repo.git('status', '--short')).toBe('');
  });

  test('a secret is never committed, and a branch that fails verify says so', () => {
    const repo = sentenceRepo();
    repo.env.SHOP_TOKEN = 'hunter2hunter2';
    repo
      .write('local.txt', 'hunter2hunter2\n')
      .edit('arqix.toml', /^TRC-002 = "off"/m, 'TRC-002 = "error"')
      .edit('test/old.test.mjs', /\/\/ arqix.*\n/, '');
    expect(repo.json(`loop run ${ID} --write-tests --yes --branch coupons`)).toMatchObject({
      status: 1,
      state: 'Succeeded',
      branch: null,
      diagnostics: [{ file: 'local.txt' }],
    });
    delete repo.env.SHOP_TOKEN;
    expect(repo.json('loop apply last --branch coupons')).toMatchObject({
      status: 1,
      branch: 'coupons',
      diagnostics: expect.arrayContaining([
        expect.objectContaining({ message: expect.stringContaining('`arqix verify` fails') }),
      ]),
    });
  });

  // arqix:verifies REQ-LOOP-17
  test('a mission goes to branches that build on each other, and merge', () => {
    const pair = (id, from, name, [shown, held]) =>
      writesAll({
        [`test/${from}.test.mjs`]: testFile({ [`${name} one`]: shown }, { id, from, name }),
        [`test/${from}.holdout.test.mjs`]: testFile({ [`${name} another`]: held }, { id, from, name }),
      });
    const reason = (expires, today) => `assert.equal(reason({ expires: '${expires}' }, '${today}'), 'expired');`;
    const byRequirement = (one, two, three) =>
      `if (prompt.includes('REQ-0003')) {${three}} else if (prompt.includes('REQ-0002')) {${two}} else {${one}}`;
    const repo = sentenceRepo({
      author: byRequirement(
        writesAll(TESTS),
        pair('REQ-0002', 'half', 'half', ['assert.equal(half(10), 5);', 'assert.equal(half(14), 7);']),
        pair('REQ-0003', 'reason', 'reason', [reason('2020', '2021'), reason('2040', '2041')]),
      ),
      coder: byRequirement(
        writes('src/coupon.mjs', HONEST),
        writes('src/half.mjs', 'export const half = (price) => price / 2;\n'),
        writes(
          'src/reason.mjs',
          "import { accepts } from './coupon.mjs';\nexport const reason = (...all) => (accepts(...all) ? '' : 'expired');\n",
        ),
      ),
    });
    // Without this, git is told to join the lines of two reports.
    repo.edit('arqix.toml', 'quiet = true', 'quiet = false').remove('docs/en/reports').must('report snapshot');
    repo.must('req new --title Half --statement', 'The checkout SHALL halve the price.');
    repo.must('req new --title Reason --statement', 'When a coupon is refused, the checkout SHALL say why.');
    for (const more of ['REQ-0001', 'REQ-0002', 'REQ-0003 --depends-on WP01'])
      repo.must(`work new shop --title Part --requirement ${more}`);
    repo.commit();
    const approve = (id) => {
      for (const lane of ['in_review', 'approved']) repo.must(`work move shop ${id} --to ${lane}`);
    };

    expect(repo.json('loop run shop --write-tests --yes')).toMatchObject({
      status: 0,
      runs: [{ branch: 'shop/WP01' }, { branch: 'shop/WP02' }],
      not_started: [{ target: 'shop/WP03' }],
      waiting_for_review: ['shop/WP01', 'shop/WP02'],
    });
    approve('WP01');
    approve('WP02');
    expect(repo.json('loop run shop --write-tests --yes')).toMatchObject({
      status: 0,
      runs: [{ branch: 'shop/WP03' }],
    });
    approve('WP03');
    repo.commit();
    expect(repo.json('work accept shop').blockers.map(({ check }) => check)).toContain('patch_not_applied');
    expect(repo.must('work merge shop')).toContain('report snapshot');
    repo.must('report snapshot');
    expect(['work accept shop', 'verify', 'test'].map((line) => repo.run(line).status)).toEqual([0, 0, 0]);
  });
});
