import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isAcceptableEnding, LANES, NEXT_LANES } from '../../../src/plugins/work/lanes.js';
import { fold } from '../../../src/plugins/work/read/fold.js';
import { parseLog } from '../../../src/plugins/work/read/log.js';
import { EXAMPLE, Repo } from '../../support/repo.js';
import { accept, approve, checksOf, eventsOf, LOG, missionRepo } from './support.js';

// arqix:verifies REQ-WORK-01
test('approved and done end a package, and canceled does with provenance alone', () => {
  const endings = (hasProvenance) => LANES.filter((lane) => isAcceptableEnding(lane, { hasProvenance }));
  expect(LANES).toHaveLength(9);
  expect(Object.values(NEXT_LANES).flat()).toHaveLength(27);
  expect(endings(false)).toEqual(['approved', 'done']);
  expect(endings(true)).toEqual(['approved', 'done', 'canceled']);
});

// arqix:verifies REQ-WORK-02
describe('moves', () => {
  test('a package passes every guard without --force', () => {
    const repo = missionRepo(`--requirement ${EXAMPLE.id}`).commit();
    for (const lane of ['claimed', 'doing', 'for-review', 'in_review']) repo.must(`work move m wp1 --to ${lane}`);
    repo.must('work move m/WP01 --to approved --actor reviewer');
    const review = { reviewer: 'reviewer', verdict: 'approved', reference: repo.git('rev-parse', 'HEAD').trim() };
    const events = eventsOf(repo);
    expect(events.map(({ to_lane }) => to_lane)).toEqual(LANES.slice(0, 6));
    expect(events[0]).toMatchObject({ from_lane: 'genesis', actor: 'tester', mission_slug: 'm', force: false });
    expect(events[5]).toMatchObject({ review_result: review, evidence: { review }, review_ref: review.reference });
    expect(events[5].event_id).toMatch(/^[0-9A-HJKMNP-TV-Z]{26}$/);
    expect(accept(repo)).toMatchObject({ ok: true, canceled_wps: [], accepted_wps: ['WP01'] });
    expect(repo.json('lint --strict')).toMatchObject({ status: 0, diagnostics: [] });
  });

  test('a refused move and a dry run write nothing', () => {
    const repo = missionRepo('--subtask Measure');
    repo.must('work move m WP01 --to in_progress --force --note begun');
    const before = repo.tree();
    for (const [line, status, message] of [
      ['move m WP01 --to done', 1, 'cannot move to done'],
      ['move m WP01 --to done --force', 1, 'needs a reason'],
      ['move m WP01 --to for_review', 1, 'open subtask, "Measure"'],
      ['move m --to blocked', 2, 'name the package too'],
      ['move m WP01 --to genesis', 2, 'is no lane'],
      ['move m WP01 --to blocked --dry-run', 0, 'would move'],
      ['new ../out --title T', 2, 'cannot name a mission'],
      ['new m --title T --requirement REQ-01-01-01-02', 1, `did you mean \`${EXAMPLE.id}\``],
    ]) {
      const result = repo.run(`work ${line}`);
      expect([line, result.status, result.stdout + result.stderr]).toEqual([
        line,
        status,
        expect.stringContaining(message),
      ]);
    }
    expect(repo.tree()).toEqual(before);
    repo.edit('missions/m/tasks/WP01-part1.md', '[ ]', '[x]').must('work move m WP01 --to for_review');
  });

  test('concurrent commands lose nothing', async () => {
    const repo = missionRepo('', '');
    const lines = [
      'move m WP01 --to claimed',
      'move m WP01 --to claimed',
      'move m WP02 --to blocked',
      'new m --title A',
      'new m --title B',
    ];
    const codes = await Promise.all(lines.map(async (line) => (await once(repo.start(`work ${line}`), 'exit'))[0]));
    expect(codes.sort()).toEqual([0, 0, 0, 0, 1]);
    expect(repo.json('work board m').lanes).toMatchObject({
      claimed: ['WP01'],
      blocked: ['WP02'],
      planned: ['WP03', 'WP04'],
    });
  });

  test('the fold of a walk through the lanes does not depend on the order of the lines', () => {
    const walks = fc.array(fc.nat(), { maxLength: 12 }).map((choices) => {
      const moves = [{ from: 'genesis', to: 'planned' }];
      for (const choice of choices) {
        const from = moves.at(-1).to;
        if (NEXT_LANES[from].length > 0) moves.push({ from, to: NEXT_LANES[from][choice % NEXT_LANES[from].length] });
      }
      return moves.map((move, index) => ({
        ...move,
        id: `${index}`,
        at: new Date(index * 1000).toISOString(),
        settles: [],
      }));
    });
    const shuffled = walks.chain((moves) =>
      fc.tuple(fc.constant(moves), fc.shuffledSubarray(moves, { minLength: moves.length })),
    );
    fc.assert(
      fc.property(shuffled, ([moves, lines]) => {
        expect(fold(lines)).toMatchObject({ lane: moves.at(-1).to, forks: [] });
      }),
      { seed: 1 },
    );
  });
});

// arqix:verifies REQ-WORK-06
test('only a cancellation with a note resolves a dependency, and blocked is no way around', () => {
  const repo = missionRepo('', '--depends-on WP01');
  repo.must('work move m WP01 --to canceled');
  expect(repo.run('work move m WP02 --to claimed')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('WP01 is canceled without a note'),
  });
  repo.must('work move m WP02 --to blocked');
  expect(repo.run('work move m WP02 --to in_progress').status).toBe(1);
  repo.must('work move m WP01 --to canceled --force --note Obsolete');
  repo.must('work move m WP02 --to in_progress');
  repo.edit('missions/m/tasks/WP01-part1.md', 'dependencies: []', 'dependencies: [WP02, WP09]');
  expect(repo.codes('work check m')).toEqual(['WRK-003', 'WRK-004']);
});

// arqix:verifies REQ-WORK-03
describe('damaged logs', () => {
  test('a line torn inside a character is named, then kept in the next event', () => {
    const repo = missionRepo('');
    const whole = repo.read(LOG);
    repo.write(LOG, Buffer.from(`${whole}{"actor":"Zoë`).subarray(0, -1));
    expect(repo.json('work board m')).toMatchObject({ status: 0, diagnostics: [{ code: 'WRK-006', line: 2 }] });
    repo.must('work move m WP01 --to claimed');
    expect(repo.read(LOG).startsWith(whole)).toBe(true);
    expect(eventsOf(repo)[1].policy_metadata.torn_line).toContain('{"actor":"Zo');
  });

  test('a line cut at any byte is torn, but an edited one is not', () => {
    const line = Buffer.from(String.raw`{"a":"Zoë \u00e9\n","evidence":{"n":[-1.5e3, null]},"force":false}`);
    const faultsOf = (bytes) => {
      const problems = [];
      parseLog(bytes, LOG, problems);
      return problems.map(({ fault }) => fault);
    };
    for (let end = 1; end < line.length; end++) expect([end, faultsOf(line.subarray(0, end))]).toEqual([end, ['torn']]);
    expect(faultsOf(Buffer.from('{"force":false,}\n'))).toEqual(['unreadable']);
  });

  test('a bad line in the middle stops every move and blocks accept', () => {
    const repo = missionRepo('');
    approve(repo, 'WP01');
    repo.edit(LOG, '\n', '\n=======\n{"wp_id":\n');
    expect(repo.json('work move m WP01 --to done')).toMatchObject({
      status: 2,
      diagnostics: [{ file: LOG, line: 2 }, { line: 3 }],
    });
    expect(checksOf(accept(repo))).toEqual(['null unreadable', 'null unreadable']);
  });

  test('git merges two logs, and a package that both branches moved blocks accept until it moves again', () => {
    const repo = missionRepo('', '');
    repo.must('work move m WP01 --to in_review --force --note ready');
    repo.commit().git('switch', '-qc', 'other');
    repo.must('work move m WP01 --to planned');
    approve(repo, 'WP02');
    repo.commit().git('switch', '-q', 'main');
    repo.must('work move m WP01 --to approved');
    repo.commit().git('merge', '-q', '--no-edit', 'other');
    repo.append(LOG, `${repo.read(LOG).split('\n')[0]}\n`);
    const diverged = accept(repo);
    expect([diverged.lanes.approved, checksOf(diverged)]).toEqual([['WP01', 'WP02'], ['WP01 diverged_log']]);
    repo.must('work move m WP01 --to done');
    expect(accept(repo).ok).toBe(true);
  });
});

test("spec-kitty's layout is read as it is, however it was saved", () => {
  const dir = 'kitty-specs/007-export';
  const event = (id, fields) =>
    JSON.stringify({
      event_id: `01KE6SB400000000000000000${id}`,
      at: `2026-01-05T10:00:0${id}.123456+00:00`,
      ...fields,
    });
  const moved = (id, wp_id, from_lane, to_lane, more) =>
    event(id, { feature_slug: '007-export', wp_id, from_lane, to_lane, actor: 'me', ...more });
  const files = {
    'meta.json': '{"friendly_name": "Export", "mission_number": 7}',
    'spec.md': '- **FR-001**: It exports.\n',
    'tasks.md': '- [X] T001 Write rows\n- [ ] T002 Quote cells\n',
    'tasks/README.md': 'Not a package.\n',
    'tasks/WP01-rows.md':
      "---\nwork_package_id: 'WP01' # first\ntitle: Export: rows\nshell_pid: '1'\nsubtasks: [T001, T002]\nrequirement_refs:\n- FR-001\nhistory:\n- at: now\n---\n",
    'tasks/WP02-ヘッダ.md': '---\nwork_package_id: WP02\ntitle: ヘッダ\ndependencies: wp01\n---\n',
    'status.events.jsonl': [
      event(0, { event_type: 'MissionCreated', payload: {} }),
      moved(1, 'WP01', 'planned', 'doing', { force: true }),
      event(2, { kind: 'annotation', wp_id: 'WP01', delta: { subtasks: { T002: 'skipped' } } }),
      '',
      moved(3, 'WP02', 'genesis', 'canceled', {
        actor: { role: 'lead', tool: 'cli', model: null, profile: null },
        reason: 'Covered',
        reason_source: 'operator',
      }),
    ].join('\n'),
  };
  const repo = new Repo({ 'arqix.toml': '[work]\ndir = "kitty-specs"\n' });
  for (const [file, text] of Object.entries(files))
    repo.write(`${dir}/${file}`, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect(repo.json(`work board ${dir}/`)).toMatchObject({
    diagnostics: [],
    work_packages: [
      { title: 'Export: rows', lane: 'in_progress' },
      { title: 'ヘッダ', dependencies: ['WP01'] },
    ],
  });
  for (const lane of ['for_review', 'in_review', 'done']) repo.must(`work move 007-export WP01 --to ${lane}`);
  expect(accept(repo, '007-export')).toMatchObject({
    ok: true,
    untraced_requirements: ['FR-001'],
    canceled_wps: [{ wp_id: 'WP02', actor: 'cli:lead', reason: 'Covered', at: '2026-01-05T10:00:03.123456+00:00' }],
  });
});
