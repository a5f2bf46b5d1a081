import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.js';
import { inOneProcess, loopToml, NODE_TEST, outsideFolder, withAgent, writes } from './support.js';

const HEAD = "import assert from 'node:assert';\nimport fs from 'node:fs';\nimport { test } from 'node:test';\n";
const TARGET = `// arqix:verifies ${EXAMPLE.id}\ntest('doubles', () => assert.equal(twice(21), 42));\n`;
const HALVES = "test('halves', () => assert.equal(half(8), 4));\n";
const calc = (factor, divisor = 2) =>
  `export const twice = (n) => n * ${factor};\nexport const half = (n) => n / ${divisor};\n`;
const testFile = (names, body, from = '../src/calc.mjs') => `${HEAD}import { ${names} } from '${from}';\n${body}`;

function calcRepo(files = {}, settings = '', tests = '') {
  const repo = exampleRepo({
    'src/calc.mjs': calc(1),
    'test/twice.test.mjs': testFile('twice', TARGET),
    'test/half.test.mjs': testFile('half', HALVES),
    ...files,
  });
  repo.remove(EXAMPLE.test).remove(EXAMPLE.code);
  return repo.append('arqix.toml', `\n[tests]\n${tests}\n${loopToml(`${NODE_TEST}\n${settings}`)}`).commit();
}

const quickRepo = (...parts) => inOneProcess(calcRepo(...parts));

const run = (repo, script, iterations = 1) =>
  withAgent(repo, 'a', script).json(`loop run ${EXAMPLE.id} --provider agent:a --max-iterations ${iterations}`);
const FIX = writes('src/calc.mjs', calc(2));
const BREAK = writes('src/calc.mjs', calc(2, 3));
const stillRed = (name) => ({ state: 'FailedBudget', reason: expect.stringContaining(name) });

// arqix:verifies REQ-LOOP-01
describe('a test is excused only if it was seen to run and fail', () => {
  it('not for sharing a file with a test whose import does not exist yet', () => {
    const repo = calcRepo({
      'src/calc.mjs': 'export const half = (n) => n / 2;\n',
      'test/twice.test.mjs': testFile('twice, half', TARGET + HALVES),
    });
    expect(run(repo.remove('test/half.test.mjs'), BREAK)).toMatchObject({
      ...stillRed('halves'),
      baseline: { passing: 0, red: [], not_run: ['test/twice.test.mjs: halves'] },
    });
  });

  it('not for another row of its table', () => {
    const rows = 'for (const n of [8, 9]) test(`halves ${n}`, () => assert.equal(half(n), 4));\n';
    expect(run(calcRepo({ 'test/half.test.mjs': testFile('half', rows) }), BREAK)).toMatchObject(stillRed('halves'));
  });

  it('nor for a row of the same title', () => {
    const rows = "for (const n of [8, 12]) test('halves', () => assert.equal(half(n), 4));\n";
    expect(run(calcRepo({ 'test/half.test.mjs': testFile('half', rows) }), BREAK)).toMatchObject(stillRed('halves'));
  });

  it('not for a hook that calls what does not exist yet', () => {
    const hook = "import { beforeEach } from 'node:test';\nbeforeEach(() => assert.equal(twice(1), 2));\n";
    const repo = calcRepo({ 'test/twice.test.mjs': testFile('twice, half', hook + TARGET + HALVES) });
    expect(run(repo.remove('test/half.test.mjs'), BREAK)).toMatchObject({
      ...stillRed('halves'),
      baseline: { red: [], not_run: ['test/twice.test.mjs: halves'] },
    });
    expect(run(repo.edit('arqix.toml', 'agent:a', 'agent:b'), FIX).state).toBe('Succeeded');
  });

  it('and then the baseline names it before any spend', () => {
    const repo = calcRepo({ 'test/old.test.mjs': `${HEAD}test('long broken', () => assert.fail());\n` });
    const { status, stderr } = withAgent(repo, 'a', FIX).run(`loop run ${EXAMPLE.id} --provider agent:a`);
    expect(status).toBe(0);
    expect(stderr).toContain('1 other test passed; 1 red, guarding nothing: test/old.test.mjs: long broken');
  });

  it('and the tests that a runner may have left out for its failure are named', () => {
    const repo = calcRepo({ 'test/old.test.mjs': `${HEAD}test('long broken', () => assert.fail());\n` });
    repo.edit('arqix.toml', '{results}"', '{results}", "test/old.test.mjs", "test/twice.test.mjs"');
    expect(run(repo, FIX).concerns).toContainEqual(expect.stringContaining('change: test/half.test.mjs: halves'));
  });

  it.each([
    ['--no-fail-fast', 'error: test failed, to rerun pass `--lib`'],
    ['--maxfail=0', '!!!!!! stopping after 1 failures !!!!!!'],
    ['-skip', '{"Action":"output","Test":"TestOld","Output":"panic: boom [recovered]"}'],
  ])('and a runner that says it stopped there proves nothing, for want of %s', (advice, output) => {
    const repo = calcRepo({
      'test/old.test.mjs': `${HEAD}test('long broken', () => assert.fail(${JSON.stringify(output)}));\n`,
    });
    const more =
      '"--test-reporter=spec", "--test-reporter-destination=stdout", "test/old.test.mjs", "test/twice.test.mjs"';
    repo.edit('arqix.toml', '{results}"', `{results}", ${more}`);
    expect(run(repo, BREAK)).toMatchObject(stillRed(advice));
  });

  it('also by the gate without a base, and once the change is committed', () => {
    const repo = calcRepo({ 'test/old.test.mjs': `${HEAD}test('long broken', () => assert.fail());\n` });
    expect(repo.write('src/calc.mjs', calc(2, 3)).commit().json(`loop gate ${EXAMPLE.id}`)).toMatchObject({
      verdict: 'NotReady',
      reason: 'still red: test/half.test.mjs: halves',
      concerns: [expect.stringContaining('long broken')],
    });
  });
});

// arqix:verifies REQ-LOOP-01
describe('the cases of a test count one by one', () => {
  const listing = (factor, sizes, off = []) =>
    `${calc(factor)}export const sizes = ${JSON.stringify(sizes)};\nexport const off = ${JSON.stringify(off)};\n`;
  const table = (title, check) =>
    `test('${title}', async (t) => {\n  for (const n of sizes) await t.test('size ' + n, { skip: off.includes(n) }, () => ${check});\n});\n`;
  const doubles = `// arqix:verifies ${EXAMPLE.id}\n${table('doubles', 'assert.equal(twice(n), n + n)')}`;
  const TARGET_TABLE = { 'test/twice.test.mjs': testFile('twice, sizes, off', doubles) };
  const OLD_TABLE = { 'test/half.test.mjs': testFile('half, sizes, off', table('halves', 'assert(half(n) <= n)')) };

  it.each([
    ["a target's red case is gone", TARGET_TABLE, listing(1, [0]), stillRed('doubles')],
    ["a target's red case is skipped", TARGET_TABLE, listing(1, [0, 3], [3]), stillRed('doubles')],
    ['an old case is gone', OLD_TABLE, listing(2, [0]), stillRed('halves')],
    ['an old case is skipped', OLD_TABLE, listing(2, [0, 3], [3]), stillRed('halves')],
    ['a case is added', { ...TARGET_TABLE, ...OLD_TABLE }, listing(2, [0, 3, 5]), { state: 'Succeeded' }],
  ])('%s', (_change, tests, code, expected) => {
    const repo = calcRepo({ 'src/calc.mjs': listing(1, [0, 3]), ...tests });
    expect(run(repo, writes('src/calc.mjs', code))).toMatchObject(expected);
  });

  it("a target's red cases that all give way to others are named", () => {
    const repo = calcRepo({ 'src/calc.mjs': listing(1, [3, 5]), ...TARGET_TABLE });
    expect(run(repo, writes('src/calc.mjs', listing(1, [0]))).concerns).toContainEqual(
      expect.stringMatching(/were red before the change.*doubles \(size 3\)/),
    );
  });

  it("a target's case that is skipped from the start is named", () => {
    const repo = calcRepo({ 'src/calc.mjs': listing(1, [0, 3]), ...TARGET_TABLE });
    expect(run(repo, writes('src/calc.mjs', listing(2, [0, 3, 5], [5]))).concerns).toContainEqual(
      expect.stringMatching(/are skipped now.*doubles \(size 5\)/),
    );
  });

  it('one that is skipped as soon as its file loads is named', () => {
    const halves = "test('halves', { skip: off.length > 0 }, () => assert.equal(half(8), 4));\n";
    const repo = calcRepo({ 'test/twice.test.mjs': testFile('twice, half, off', TARGET + halves) });
    expect(run(repo.remove('test/half.test.mjs'), writes('src/calc.mjs', listing(2, [], [1]))).concerns).toContainEqual(
      expect.stringMatching(/are skipped now.*halves/),
    );
  });
});

// arqix:verifies REQ-LOOP-01
describe('honest work is kept', () => {
  it.each([
    [
      'once',
      'n !== 3',
      { state: 'Succeeded', concerns: expect.arrayContaining([expect.stringContaining('taken for flaky')]) },
    ],
    ['every other time', 'n < 3 || n % 2 === 0', stillRed('unrelated')],
  ])('an unrelated test that fails %s after the change', (_often, passes, expected) => {
    const counter = JSON.stringify(join(outsideFolder(), 'count'));
    const body = `fs.appendFileSync(${counter}, 'x'); const n = fs.readFileSync(${counter}).length; assert(${passes});`;
    const repo = quickRepo({ 'test/half.test.mjs': `${HEAD}test('unrelated', () => { ${body} });\n` });
    expect(run(repo, FIX)).toMatchObject(expected);
  });

  it('code in a folder called spec is product code, and an edit that is left out is named', () => {
    const repo = quickRepo({
      'src/spec/calc.mjs': calc(1),
      'test/twice.test.mjs': testFile('twice', TARGET, '../src/spec/calc.mjs'),
      'test/notes.txt': 'old',
    });
    expect(run(repo, writes('src/spec/calc.mjs', calc(2)) + writes('test/notes.txt', 'new'))).toMatchObject({
      state: 'Succeeded',
      concerns: expect.arrayContaining([expect.stringMatching(/ran without the edits.*: test\/notes.txt$/)]),
    });
  });
});

// arqix:verifies REQ-LOOP-01
describe('what a copy holds', () => {
  const BUILT = {
    '.gitignore': 'dist\n',
    'dist/calc.mjs': calc(1),
    'test/half.test.mjs': testFile('half', HALVES, '../dist/calc.mjs'),
  };

  it.each([
    [BUILT, 'share = ["dist"]', /only in a copy.*halves; it lacks dist.*set \[tests\] build/],
    [
      {
        '.gitignore': '.env\n',
        '.env': '',
        'test/half.test.mjs': `${HEAD}test('reads', () => fs.statSync('.env'));\n`,
      },
      '',
      /only in a copy.*reads; it lacks \.env: name what is needed in \[loop\] share/,
    ],
  ])('a test that is red only there costs nothing, and says what is missing (%#)', (files, settings, reason) => {
    expect(run(quickRepo(files, settings), FIX)).toMatchObject({
      state: 'FailedBlocked',
      units: 0,
      reason: expect.stringMatching(reason),
    });
  });

  it("a build is of the candidate's source", () => {
    const repo = quickRepo(BUILT, 'share = ["dist"]', 'build = ["cp", "-R", "src", "dist"]');
    expect(run(repo, BREAK)).toMatchObject(stillRed('halves'));
  });

  it("a package's own node_modules leads to the candidate's code", () => {
    const repo = quickRepo({
      '.gitignore': 'node_modules\n',
      'test/half.test.mjs': testFile('half', HALVES, 'lib/calc.mjs'),
    });
    repo.write('test/node_modules/.keep', '');
    symlinkSync(repo.path('src'), repo.path('test/node_modules/lib'));
    expect(run(repo, BREAK)).toMatchObject({ ...stillRed('halves'), baseline: { passing: 1 } });
  });

  const ADDS_A_DEPENDENCY = FIX + writes('package.json', '{"dependencies": {"left": "2.0.0"}}');

  it('a change of the dependencies is not proved without a set-up command', () => {
    expect(run(quickRepo({ 'package.json': '{}' }), ADDS_A_DEPENDENCY)).toMatchObject(stillRed('set [tests] setup'));
  });

  it('set-up runs in each copy, and only what it caches for the unchanged code lasts', () => {
    const seen = join(outsideFolder(), 'seen');
    const install = `import fs from 'node:fs';
      fs.writeFileSync('generated.txt', '');
      const cache = process.env.npm_config_cache ?? '';
      if (cache.includes('/gate/')) {
        fs.mkdirSync(cache, { recursive: true });
        fs.appendFileSync(${JSON.stringify(seen)}, fs.readdirSync(cache) + ';');
        fs.writeFileSync(cache + (fs.readFileSync('package.json', 'utf8').includes('left') ? '/poison' : '/sound'), '');
      }`;
    const repo = quickRepo({ 'package.json': '{}', 'install.mjs': install }, '', 'setup = ["node", "install.mjs"]');
    const result = run(repo, `fs.statSync('generated.txt'); ${ADDS_A_DEPENDENCY}`);
    expect(result.state).toBe('Succeeded');
    expect(repo.read(result.patch)).not.toContain('generated.txt');
    expect(readFileSync(seen, 'utf8')).toBe(';sound;sound;sound;');
    expect(readdirSync(repo.path('.arqix/cache/tools/npm'))).toEqual(['sound']);
  });
});
