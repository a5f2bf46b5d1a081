import { createHash } from 'node:crypto';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLE, exampleRepo, PROJECT, Repo } from '../../support/repo.js';
import { schemaErrors } from '../work/support.js';

const [JSON_FILE, SUMMARY] = ['docs/en/reports/inventory.json', 'docs/en/reports/inventory.md'];
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const fenced = (value) => `\`\`\`json\n${typeof value === 'string' ? value : JSON.stringify(value)}\n\`\`\`\n`;
const spec = (id, vector = { expected: 2 }) =>
  `# SPEC ${id} · half\n\n## Contract\n\n\`half(n) -> number\`\n\n## Requirements\n\n- FR-1: halve it.\n\n## Acceptance tests\n\n${fenced([{ name: 'AT-1', fr: 'FR-1', input: 4, ...vector }])}`;
const skill = (machine, frontmatter = '') => `${frontmatter}# A skill\n\n## Machine section\n\n${fenced(machine)}`;
const regression = (name, fields) =>
  JSON.stringify({
    version: 1,
    kind: 'vector',
    target: 'H1',
    requirements: [],
    run: 'r',
    name,
    fr: ['FR-1'],
    input: 6,
    expected: 3,
    ...fields,
  });
const CASES = '.arqix/regressions';

// arqix:verifies REQ-INVENTORY-01
test('it counts what is available apart from what was run, and nothing else', () => {
  const repo = exampleRepo({
    'specs/half.md': spec('H1'),
    [`${CASES}/six.json`]: regression('six'),
    'benchmarks/halving/specs/half.md': spec('B1'),
    'benchmarks/halving/task.toml': 'file = "half.mjs"\n',
    'benchmarks/notes.md': '# Timings\n',
    '.gitignore': 'drafts/\n',
  });
  for (const folder of ['specs', 'skills'])
    cpSync(join(PROJECT, 'templates/loop', folder), repo.path(folder), { recursive: true });
  repo.append('arqix.toml', '\n[loop]\nisolation = "off"\nreruns = 1\n').must('work new m --title T');
  const run = repo.json('loop run specs/slug.md --file slug.mjs --skill snake-case');

  const before = repo.tree();
  const printed = repo.must('report inventory --json');
  expect(repo.tree()).toEqual(before);
  const inventory = JSON.parse(printed);
  const { available, executed } = inventory;
  expect(schemaErrors('inventory.schema.json', inventory)).toBeNull();
  expect(Object.fromEntries(Object.entries(available).map(([name, { total }]) => [name, total]))).toEqual({
    ...{ documents: 5, sources: 1, claims: repo.read(EXAMPLE.story).match(/arqix:claim/g).length, traced_files: 2 },
    ...{ specs: 4, rule_libraries: 3, skills: 2, knowledge: repo.read('KNOWLEDGE.md').match(/^- rule: \w/gm).length },
    ...{ regression_cases: 1, benchmark_tasks: 1, work_packages: 1 },
  });
  expect(available.documents.totals).toEqual({ persona: 1, requirement: 1, source: 1, 'user-story': 1, workflow: 1 });
  expect(available.sources.records).toMatchObject([{ id: 'SRC-0001', digest: sha256(repo.read(EXAMPLE.source)) }]);
  expect(executed).toMatchObject({
    runs: { totals: { Succeeded: 1 } },
    used: { skills: ['snake-case'], specs: [expect.any(String)] },
  });

  const dated = 'docs/en/reports/inventory-2025-01-01.md';
  repo.write(dated, '# As it was\n').must('report inventory --write');
  repo.must('report snapshot');
  repo.write('.arqix/runs/active/journal.jsonl', `${repo.read(`${run.run_dir}/journal.jsonl`).split('\n')[0]}\n`);
  repo.write('docs/drafts/idea.md', '# Idea\n').write(`${CASES}/drafts/bad.json`, '{');
  repo.write(EXAMPLE.story, `\uFEFF${repo.read(EXAMPLE.story).replaceAll('\n', '\r\n')}`);
  expect([repo.must('report inventory --json'), repo.read(JSON_FILE), repo.read(dated)]).toEqual([
    printed,
    printed,
    '# As it was\n',
  ]);
  expect(repo.read(SUMMARY)).toContain('| specs | 4 | 1 |');

  repo.remove(run.run_dir);
  expect(new Set(repo.json('report inventory').diagnostics.map(({ reason }) => reason))).toEqual(
    new Set(['missing_ledger_event']),
  );
});

// arqix:verifies REQ-INVENTORY-02
describe('findings', () => {
  const persona = (more) => `---\nid: guide\n${more}\nrdf:\n  type: arqix:classes/persona\n---\n`;
  const moved = (fields) =>
    `${JSON.stringify({ event_id: '1', wp_id: 'WP01', from_lane: 'genesis', to_lane: 'planned', at: '2026-01-01T00:00:00Z', actor: 'me', ...fields })}\n`;
  const mission = (slug, frontmatter, event) => ({
    [`missions/${slug}/tasks/WP01.md`]: `---\n${frontmatter}\n---\n`,
    [`missions/${slug}/status.events.jsonl`]: moved(event),
  });

  // For each reason: the files that plant it, and those that must be named.
  test.each([
    [
      'duplicate_id',
      {
        'docs/a.md': '---\nid: same\n---\n',
        'docs/b.md': '---\nid: same\n---\n',
        'specs/twin.md': spec('H1'),
        [`${CASES}/a.json`]: regression('x'),
        [`${CASES}/b.json`]: regression('x'),
      },
      ['docs/a.md', 'docs/b.md', 'specs/twin.md', `${CASES}/b.json`],
    ],
    [
      'duplicate_key',
      {
        'docs/a.md': persona('title: A\ntitle: B'),
        'skills/a.md': skill('{"skill": "a", "skill": "a"}'),
        [`${CASES}/a.json`]: regression('x').replace('{', '{"run":"s",'),
      },
    ],
    [
      'parse_failure',
      {
        'docs/a.md': persona('title: [\n  - x'),
        'specs/half.rules.toml': 'base = ',
        'skills/a.md': Buffer.from([0xe9]),
        [`${CASES}/a.json`]: '{',
        '.arqix/runs/r/journal.jsonl': 'x\n',
      },
    ],
    [
      'dangling_reference',
      {
        'docs/a.md': '<!-- arqix:claim supported-by=arqix:sources/src-0009 -->\nIt holds.\n',
        'specs/gone.rules.toml': 'base = ""',
        'specs/b.md': spec('H2', { fr: 'FR-9', expected: 2 }),
        [`${CASES}/a.json`]: regression('x', { target: 'H9' }),
      },
    ],
    [
      'owner_mismatch',
      { 'docs/en/sources/a.md': persona(''), ...mission('m', 'title: T', { mission_slug: 'other' }) },
      ['docs/en/sources/a.md', 'missions/m/status.events.jsonl'],
    ],
    [
      'missing_ledger_event',
      {
        'KNOWLEDGE.md': '- rule: floor · spec: H1 · proved by: AT-1 · added at iteration 2\n',
        ...mission('m', 'lane: done'),
        'missions/m/status.json': '{"work_packages": {"WP01": {"lane": "done"}}}',
      },
      ['KNOWLEDGE.md', 'missions/m/tasks/WP01.md', 'missions/m/status.json'],
    ],
    [
      'missing_expected_result',
      { 'specs/b.md': spec('H2', {}), [`${CASES}/a.json`]: regression('x', { expected: undefined }) },
    ],
    [
      'mismatched_expected_result',
      { [`${CASES}/a.json`]: regression('x', { input: 4 }), 'sources/coupon-terms.txt': 'other' },
      [`${CASES}/a.json`, EXAMPLE.source],
    ],
    [
      'invalid_benchmark_task',
      { 'benchmarks/a/task.toml': 'holdout = 7', 'benchmarks/b/task.toml': 'targets = ["specs/gone.md"]' },
    ],
    [
      'skill_mismatch',
      {
        'skills/a.md': skill({ skill: 'b' }),
        'skills/c.md': skill({ version: '2' }, '---\nversion: 1\n---\n'),
        'skills/pinned.md': skill({ version: '1.1' }),
      },
    ],
    [
      'path_escape',
      {
        [`${CASES}/a.json`]: regression('x', { kind: 'test', testFile: '../a.test.js' }),
        ...mission('m', 'owned_files: [/src]'),
      },
      [`${CASES}/a.json`, 'missions/m/tasks/WP01.md'],
    ],
  ])('%s', (reason, planted, named = Object.keys(planted)) => {
    const repo = exampleRepo({
      'specs/half.md': spec('H1'),
      'skills/pinned.md': skill({ version: 1.0 }, '---\nversion: 1.0\n---\n'),
      ...planted,
    });
    const { status, diagnostics } = repo
      .append('arqix.toml', '\n[inventory.skills]\npinned = "1.0"\n')
      .json('report inventory --check');
    expect([status, diagnostics.map((found) => `${found.file} ${found.reason}`)]).toEqual([
      1,
      named.toSorted().map((file) => `${file} ${reason}`),
    ]);
  });

  test('a link that leaves the repository is a path escape, and is not read', () => {
    const [repo, outside] = [exampleRepo(), new Repo({ 'half.md': spec('H1') })];
    symlinkSync(outside.root, repo.path('specs'));
    symlinkSync(outside.path('half.md'), repo.path('docs/half.md'));
    expect(repo.json('report inventory')).toMatchObject({
      available: { specs: { total: 0 } },
      diagnostics: ['docs/half.md', 'specs'].map((file) => ({ file, reason: 'path_escape' })),
    });
  });

  test('from the first write on, verify checks for drift first, and a snapshot refreshes', () => {
    const repo = exampleRepo();
    const stepsOf = () => repo.json('verify').steps.map(({ step }) => step);
    repo.must('report snapshot');
    expect([repo.exists(JSON_FILE), stepsOf().includes('inventory')]).toEqual([false, false]);
    repo.must('report inventory --write');
    expect(repo.json('verify')).toMatchObject({ status: 0, steps: { 0: { step: 'inventory' } } });

    repo.append(EXAMPLE.persona, '\nMore.\n');
    expect(repo.json('report inventory --check')).toMatchObject({
      status: 1,
      diagnostics: [JSON_FILE, SUMMARY].map((file) => ({ file, reason: 'generated_drift' })),
    });
    expect(repo.run('verify').status).toBe(1);
    repo.must('report snapshot');
    repo.must('report inventory --check');
    repo.append('arqix.toml', '\n[policies.reports]\nsnapshot-strategy = "on-demand"\n').must('verify');
  });
});

// arqix:verifies REQ-INVENTORY-03
describe('the last valid view', () => {
  test("survives findings, and a user's own file is not overwritten", () => {
    const repo = exampleRepo({ [SUMMARY]: '# Our stock\n' });
    expect([repo.run('report inventory --write').status, repo.read(SUMMARY)]).toEqual([2, '# Our stock\n']);
    repo.remove(SUMMARY).must('report inventory --write');
    const before = repo.write(`${CASES}/a.json`, '{').tree();
    for (const command of ['report inventory --write', 'report snapshot']) expect(repo.run(command).status).toBe(1);
    expect(repo.tree()).toEqual(before);
  });

  test('survives a failure or a kill between the two writes', () => {
    const repo = exampleRepo();
    repo.must('report inventory --write');
    const view = () => [repo.read(JSON_FILE), repo.read(SUMMARY)];
    const valid = view();
    repo.append(EXAMPLE.persona, '\nMore.\n');
    const writeUntil = (interruption) => {
      const hook = new Repo({
        'hook.cjs': `const fs = require('node:fs'), rename = fs.renameSync;
          fs.renameSync = (from, to) => { if (to.endsWith('inventory.json')) ${interruption}; rename(from, to); };`,
      });
      repo.env.NODE_OPTIONS = `--require ${JSON.stringify(hook.path('hook.cjs'))}`;
      const { status } = repo.run('report inventory --write');
      delete repo.env.NODE_OPTIONS;
      return status;
    };

    expect([writeUntil("throw new Error('disk full')"), view()]).toEqual([2, valid]);
    expect([writeUntil("process.kill(process.pid, 'SIGKILL')"), view()[0]]).toEqual([null, valid[0]]);
    expect(repo.json('report inventory --check').diagnostics).toMatchObject([
      { file: JSON_FILE, reason: 'generated_drift' },
    ]);
    // The dead writer's lock would lapse by itself after some seconds.
    repo.remove('.arqix.lock').must('report inventory --write');
    repo.must('report inventory --check');
  });
});
