import { chmodSync, cpSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, it } from 'vitest';
import { cargoCases } from '../../../src/core/testing/cargo-output.js';
import { goCases } from '../../../src/core/testing/go-output.js';
import { EXAMPLE, exampleRepo, plainRepo, Repo } from '../../support/repo.js';

const NODE_TEST = '["node", "--test", "--test-reporter=junit", "--test-reporter-destination={results}"]';
const REPORT = '<testsuite><testcase name="adds" file="test/sum.test.mjs"/></testsuite>';
const FAILED = REPORT.replace('/></', '><failure/></testcase></');

function sumRepo(tests = `[tests]\ncommand = ${NODE_TEST}`) {
  return exampleRepo({
    '.gitignore': 'out/\n',
    'data.txt': 'one\n',
    'src/sum.mjs': `// arqix:implements ${EXAMPLE.id}\nexport const sum = (a, b) => a + b;\n`,
    'test/sum.test.mjs': `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { sum } from '../src/sum.mjs';\n// arqix:verifies ${EXAMPLE.id}\ntest('adds', () => assert.equal(sum(1, 2), 3));\n`,
  })
    .remove(EXAMPLE.test)
    .append('arqix.toml', `\n${tests}\n`)
    .commit();
}

/** A runner that is a script, with `fs` and the path `results`. */
const scripted = (script) =>
  `[tests]\ncommand = ${JSON.stringify(['node', '-e', `const results = process.argv[1]; ${script}`, '{results}'])}`;
const writes = (xml, path = 'results') => `fs.writeFileSync(${path}, ${JSON.stringify(xml)});`;
const stateIn = ({ requirements }) => requirements[0].state;

// arqix:verifies REQ-EVIDENCE-23
it('runs the tests, and lets other commands use a pass and a failure', () => {
  const repo = sumRepo(`[loop]\ntest-command = ${NODE_TEST}`);
  expect(repo.must('test')).toContain('tests: 1 passed, 0 failed, 0 skipped\nrequirements: 1 passed');
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(stateIn(repo.json('trace coverage'))).toBe('passed');

  const failed = repo.edit('src/sum.mjs', 'a + b', 'a - b').json('test');
  expect([failed.status, stateIn(failed)]).toEqual([1, 'failed']);
  const verified = repo.run('verify');
  expect([verified.status, verified.stdout]).toEqual([1, expect.stringContaining('TRC-RES-001')]);
});

// arqix:verifies REQ-EVIDENCE-23
it.each([
  ['exits with 3 after a pass', `${writes(REPORT)} process.exit(3)`, ['TRC-RUN-001'], 'linked'],
  ['exits with 0 after a failure', writes(FAILED), ['TRC-RES-001', 'TRC-RUN-001'], 'failed'],
])('fails when the runner %s', (_, script, codes, later) => {
  const repo = sumRepo(scripted(script));
  const { status, diagnostics } = repo.json('test');
  expect([status, diagnostics.map(({ code }) => code)]).toEqual([1, codes]);
  expect(stateIn(repo.json('trace coverage'))).toBe(later);
});

// arqix:verifies REQ-EVIDENCE-23
it('fails when two requirements share an id, though the test of that id passes', () => {
  const repo = sumRepo(scripted(writes(REPORT)));
  repo.write(EXAMPLE.requirement.replace(/[^/]*$/, 'copy.md'), repo.read(EXAMPLE.requirement));
  expect(repo.json('test')).toMatchObject({ status: 1, diagnostics: [{ code: 'LNT-002' }, { code: 'LNT-002' }] });
});

// arqix:verifies REQ-EVIDENCE-24
it('leaves the results unused while any file differs, and names it', () => {
  const repo = sumRepo(scripted(writes(REPORT)));
  repo.must('test');
  const changes = [
    ['data.txt', () => repo.write('data.txt', 'two\n'), () => repo.write('data.txt', 'one\n')],
    ['new.txt', () => repo.write('new.txt', ''), () => repo.remove('new.txt')],
    ['data.txt', () => chmodSync(repo.path('data.txt'), 0o755), () => repo.remove('data.txt')],
    ['data.txt', () => {}, () => repo.write('data.txt', 'one\n')],
  ];
  for (const [file, change, undo] of changes) {
    change();
    const { stdout, stderr } = repo.run('trace coverage --json');
    expect([stateIn(JSON.parse(stdout)), stderr]).toEqual(['linked', expect.stringContaining(`since ${file} changed`)]);
    undo();
  }
  expect(stateIn(repo.write('out/ignored.txt', '').json('trace coverage'))).toBe('passed');

  const clone = sumRepo(scripted(writes(REPORT)));
  cpSync(repo.path('.arqix'), clone.path('.arqix'), { recursive: true });
  expect(stateIn(clone.json('trace coverage'))).toBe('linked');
});

// arqix:verifies REQ-EVIDENCE-24
it('keeps no results if a file was changed during the run, even if it was changed back', () => {
  const repo = sumRepo(scripted([writes('two', '"data.txt"'), writes('one\n', '"data.txt"'), writes(REPORT)].join('')));
  expect(repo.json('test')).toMatchObject({ kept: false, diagnostics: [{ code: 'TRC-RUN-002', file: 'data.txt' }] });
  const { stdout, stderr } = repo.run('trace coverage --json');
  expect([stateIn(JSON.parse(stdout)), stderr]).toEqual(['linked', expect.stringContaining('while the tests ran')]);
});

// arqix:verifies REQ-EVIDENCE-24
it('drops an earlier pass when the build fails, and never reads a report that was there before', () => {
  const command = JSON.stringify(['node', '-e', `if (!process.env.IDLE) ${writes(REPORT, '"out/a.xml"')}`]);
  const build = '["node", "-e", "if (process.env.BROKEN) missing()"]';
  const repo = sumRepo(`[tests]\ncommand = ${command}\nbuild = ${build}\nreports = ["out/*.xml"]`).write(
    'out/.keep',
    '',
  );
  expect(stateIn(repo.json('test'))).toBe('passed');
  repo.env.IDLE = '1';
  expect(repo.run('test')).toMatchObject({ status: 2, stderr: expect.stringContaining('wrote no results') });
  repo.env.BROKEN = '1';
  expect(repo.run('test')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/build command.*exited with 1: ReferenceError: missing is not defined; mend/),
  });
  expect(stateIn(repo.json('trace coverage'))).toBe('linked');
});

// arqix:verifies REQ-EVIDENCE-01
it('warns of a report that is older than the marked code', () => {
  const repo = sumRepo('').write('out/report.xml', REPORT);
  expect(repo.codes('trace coverage --results out')).toEqual([]);
  const later = new Date(Date.now() + 60_000);
  utimesSync(repo.path('src/sum.mjs'), later, later);
  expect(repo.json('trace coverage --results out').diagnostics).toMatchObject([
    { code: 'TRC-RUN-003', file: 'out/report.xml', message: expect.stringContaining('older than src/sum.mjs') },
  ]);
});

// arqix:verifies REQ-DOC-01
it.each([
  [{ 'package.json': '{"devDependencies": {"vitest": "^3.0.0"}}' }, 'vitest'],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]\n', '.venv/bin/python': '' }, '.venv/bin/python'],
  [{ 'pom.xml': '', mvnw: '' }, './mvnw'],
  [{ 'CMakeLists.txt': 'include(CTest)\n' }, 'ctest'],
  [{ 'go.mod': '', 'Cargo.toml': '' }, undefined],
])('has init name the one runner that %j shows', (files, program) => {
  expect(parse(plainRepo(files).read('arqix.toml')).tests?.command[0]).toBe(program);
});

// arqix:verifies REQ-EVIDENCE-23
it('says which command would do where none is set', () => {
  expect(new Repo({ 'arqix.toml': '', 'go.mod': '' }).run('test')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('command = ["go", "test", "-json"'),
  });
});

const printed = (name) => readFileSync(new URL(`fixtures/printed/${name}`, import.meta.url), 'utf8');
const brief = ({ name, outcome, message }) => [name, outcome, message];

// arqix:verifies REQ-EVIDENCE-23
it('reads what go test -json prints: a subtest, a skip, a panic and a package that does not build', () => {
  expect(goCases(printed('go.jsonl')).map(brief)).toEqual([
    ['TestA', 'failed', undefined],
    ['TestA/x_y', 'failed', 'a_test.go:3: bad 1'],
    ['TestS', 'skipped', 'a_test.go:4: no'],
    ['TestP', 'failed', expect.stringContaining('panic: x')],
    ['[build failed]', 'failed', 'b/b.go:2:15: missing return'],
  ]);
});

// arqix:verifies REQ-EVIDENCE-23
it('reads what cargo test prints, and refuses a list that does not add up', () => {
  const [stdout, stderr] = [printed('cargo.out'), printed('cargo.err')];
  expect(cargoCases(stdout, stderr).map(brief)).toEqual([
    ['tests::a', 'failed', 'assertion `left == right` failed'],
    ['tests::b', 'skipped', 'x'],
    ['tests::c', 'passed', undefined],
    ['i', 'passed', undefined],
    ['src/lib.rs - f (line 1)', 'passed', undefined],
  ]);
  expect(() => cargoCases(stdout.replace('... FAILED', '... noise\nFAILED'), stderr)).toThrow('does not add up');
});

// arqix:verifies REQ-EVIDENCE-24
it('keeps a failure through moves and reports, and holds it against a mission after an edit', () => {
  const repo = sumRepo(scripted(`${writes(FAILED)} process.exit(1)`));
  repo.must(`work new sums --title Sum --requirement ${EXAMPLE.id}`);
  repo.run('test');
  for (const line of [
    'work move sums WP01 --to approved --force --note done',
    'report snapshot',
    `report bundle ${EXAMPLE.id}`,
  ])
    repo.must(line);
  const checks = () => repo.json('work accept sums').blockers.map(({ check }) => check);
  expect(checks()).toEqual(['requirement_unverified']);
  expect(checks(repo.write('data.txt', 'two\n'))).toEqual(['results_missing']);
  expect(checks(repo.remove('.arqix/cache'))).toEqual([]);
  expect(checks(repo.append('arqix.toml', '[results]\nfiles = ["junit.xml"]\n'))).toEqual(['results_missing']);
});

// arqix:verifies REQ-EVIDENCE-24
it('keeps a failure that only the totals of a report show', () => {
  const repo = sumRepo().edit(
    'test/sum.test.mjs',
    /\(\) => assert.*/,
    "async (t) => { await t.test('part', () => {}); throw new Error('late'); });",
  );
  expect([repo.json('test'), repo.json('trace coverage')].map(stateIn)).toEqual(['failed', 'failed']);
});

// arqix:verifies REQ-EVIDENCE-24
it("drops results after an edit of a user's file among the reports, or of what a link leads to", () => {
  const repo = sumRepo().writeAll({ 'docs/en/reports/rates.csv': '1', 'out/rates': '1' });
  symlinkSync('out/rates', repo.path('rates'));
  for (const file of ['docs/en/reports/rates.csv', 'out/rates']) {
    expect(stateIn(repo.json('test'))).toBe('passed');
    expect(stateIn(repo.write(file, '2').json('trace coverage'))).toBe('linked');
  }
});

it("takes a failed tear-down from GoogleTest's output, where its report has none", () => {
  const report = '<testsuite name="Valve"><testcase name="Closes" classname="Valve"/></testsuite>';
  const output = '[  FAILED  ] Valve: SetUpTestSuite or TearDownTestSuite';
  const repo = sumRepo(scripted(`${writes(report)} console.log('${output}'); process.exit(1)`))
    .remove('test/sum.test.mjs')
    .write('test/valve.cc', `// arqix:verifies ${EXAMPLE.id}\nTEST_F(Valve, Closes) {}\n`);
  expect([repo.json('test'), repo.json('trace coverage')].map(stateIn)).toEqual(['failed', 'failed']);
});
