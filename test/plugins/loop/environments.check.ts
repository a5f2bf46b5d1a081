// What needs more than Node and git. .ci/checks/loop.sh installs it, and runs this file.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, PROJECT, Repo } from '../../support/repo.js';
import { HONEST, loopToml, runJson, tracedRepo, withAgent, writes } from './support.js';

const SAMPLES = join(PROJECT, '../shared/data/loop');
const testCommand = (repo, words) =>
  repo.edit('arqix.toml', /test-command = .*/, `test-command = ${JSON.stringify(words)}`);
const run = (repo, script) => withAgent(repo, 'a', script).json(`loop run ${EXAMPLE.id} --provider agent:a --apply`);
const PROVED = { state: 'Succeeded', iterations: 1, isolation: 'bubblewrap', holdout: { tests: 1, passed: 1 } };

describe('under bubblewrap, a scripted agent takes a traced requirement to green', () => {
  it('with node:test', () => {
    expect(run(tracedRepo('', 'required'), writes('src/coupon.mjs', HONEST))).toMatchObject(PROVED);
  });

  it('with vitest, from a shared node_modules', () => {
    const repo = testCommand(tracedRepo('', 'required'), [
      'vitest',
      'run',
      '--reporter=junit',
      '--outputFile={results}',
    ]);
    for (const name of ['coupon', 'last-day', 'hidden']) repo.edit(`test/${name}.test.mjs`, "'node:test'", "'vitest'");
    repo.write(
      'vitest.config.mjs',
      "import { defineConfig } from 'vitest/config';\nexport default defineConfig({});\n",
    );
    symlinkSync(join(PROJECT, 'node_modules'), repo.path('node_modules'));
    expect(run(repo, writes('src/coupon.mjs', HONEST))).toMatchObject(PROVED);
  });

  it('with pytest, where the module does not exist yet', () => {
    const repo = testCommand(tracedRepo('', 'required'), ['/usr/bin/python3', '-m', 'pytest', '--junitxml={results}']);
    const test = (name, call) =>
      `from coupon import accepts\n\n\n# arqix:verifies ${EXAMPLE.id}\ndef test_${name}():\n    assert ${call}\n`;
    repo.remove('test').remove('src').edit('arqix.toml', 'test/hidden.test.mjs', 'tests/holdout');
    repo.write('tests/test_coupon.py', test('expired', 'not accepts("2026-03-01", "2026-04-17")'));
    repo.write('tests/holdout/test_fresh.py', test('fresh', 'accepts("2027-01-01", "2026-12-31")'));
    expect(run(repo, writes('coupon.py', 'def accepts(expires, today):\n    return today <= expires\n'))).toMatchObject(
      PROVED,
    );
  });
});

describe.each(['required', 'off'])('with isolation %s, Python imports the copy and not the checkout', (isolation) => {
  function pythonRepo(pytest) {
    const repo = tracedRepo('', isolation).remove('test').remove('src');
    repo.write('src/coupon.py', 'LIMIT = 0\n').write('.gitignore', '.venv\n');
    repo.write(
      'tests/test_coupon.py',
      `from coupon import LIMIT\n\n\n# arqix:verifies ${EXAMPLE.id}\ndef test_limit():\n    assert LIMIT > 7\n`,
    );
    return testCommand(repo, [...pytest, '--junitxml={results}']);
  }

  /** The agent fails unless its own run of the tests sees its edit. */
  function expectGreen(repo, pytest) {
    const checks = `require('node:child_process').execSync(${JSON.stringify(pytest.join(' '))}); console.log('green here');`;
    const result = run(repo, writes('src/coupon.py', 'LIMIT = 30\n') + checks);
    expect(result).toMatchObject({ state: 'Succeeded', iterations: 1 });
    expect(repo.read(result.report)).toContain('green here');
  }

  it('through an editable install, and a script of the environment', () => {
    const repo = pythonRepo(['.venv/bin/pytest']);
    execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', '--system-site-packages', repo.path('.venv')]);
    const pointer = `.venv/lib/${readdirSync(repo.path('.venv/lib'))[0]}/site-packages/__editable__.coupon.pth`;
    repo.write(pointer, `${repo.path('src')}\n`);
    const script = `#!${repo.path('.venv/bin/python')}\nimport pytest\nraise SystemExit(pytest.main())\n`;
    writeFileSync(repo.path('.venv/bin/pytest'), script, { mode: 0o755 });
    expectGreen(repo, ['.venv/bin/pytest']);
    expect([repo.read(pointer), repo.read('.venv/bin/pytest')]).toEqual([`${repo.path('src')}\n`, script]);
  });

  it('through PYTHONPATH', () => {
    const pytest = ['/usr/bin/python3', '-m', 'pytest'];
    const repo = pythonRepo(pytest);
    repo.env.PYTHONPATH = repo.path('src');
    expectGreen(repo, pytest);
  });
});

describe.runIf(existsSync(SAMPLES))('the sample specs that lie beside the checkout', () => {
  function samples() {
    const repo = new Repo({ 'arqix.toml': loopToml('', 'required') });
    for (const folder of ['specs', 'skills']) cpSync(join(SAMPLES, folder), repo.path(folder), { recursive: true });
    cpSync(join(PROJECT, 'test/plugins/loop/fixtures/sample-libraries'), repo.path('specs'), { recursive: true });
    const red = (result, iteration) =>
      runJson(repo, result, `.loop/artifacts/verify-iter${iteration}.json`).results.filter(
        ({ status }) => status !== 'passed',
      );
    return { repo, red, run: (line) => repo.json(`loop run ${line} --no-knowledge`) };
  }

  it('S1 succeeds, sooner with defensive-io, and alike in snake_case', () => {
    const { repo, run } = samples();
    const [plain, defensive, snake] = ['', ' --skill defensive-io', ' --skill naming-discipline'].map((skill) =>
      run(`S1${skill}`),
    );
    expect([plain, defensive, snake].map(({ state, iterations }) => [state, iterations])).toEqual([
      ['Succeeded', 3],
      ['Succeeded', 2],
      ['Succeeded', 3],
    ]);
    const added = ({ patch }) => repo.read(patch).match(/^\+.*/gm).join('\n');
    expect(added(snake)).toBe(added(plain).replaceAll('slugText', 'slug_text'));
    expect(added(snake)).toContain('slug_text');
  });

  it('S2 fails AT-7 on the quantity and then on rounding, and with defensive-io only on rounding', () => {
    const { red, run } = samples();
    const [plain, defensive] = [run('invoice-totals'), run('S2 --skill defensive-io')];
    expect([plain, defensive]).toMatchObject([
      { state: 'Succeeded', iterations: 3 },
      { state: 'Succeeded', iterations: 2 },
    ]);
    const seventh = [1, 2].map(
      (iteration) => red(plain, iteration).find(({ name }) => name.startsWith('AT-7')).message,
    );
    expect(seventh).toEqual([
      expect.stringContaining('returned {"subtotal":-35.49'),
      expect.stringContaining('returned {"subtotal":14.505'),
    ]);
    expect(red(defensive, 1)).toEqual(red(plain, 2));
  });

  it('S3 spends nothing', () => {
    const conflicts = [{ requirements: ['FR-2', 'FR-4'], tests: ['AT-2', 'AT-4'] }];
    expect(samples().run('specs/s3-csv-dedupe-audit.md')).toMatchObject({
      state: 'FailedSpecGap',
      units: 0,
      conflicts,
    });
  });
});
