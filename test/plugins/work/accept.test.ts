import { describe, expect, test } from 'vitest';
import { EXAMPLE } from '../../support/repo.js';
import { accept, approve, checksOf, missionRepo, schemaErrors } from './support.js';

// arqix:verifies REQ-WORK-04
describe('accept', () => {
  test('lists operator cancellations, and blocks on the others and on unfinished lanes', () => {
    const repo = missionRepo('', '', '');
    repo.must('work move m WP02 --to canceled --note', 'Covered by WP01');
    repo.must('work move m WP03 --to canceled --note', ' ');
    const refused = accept(repo);
    expect(checksOf(refused)).toEqual(['WP01 not_done', 'WP03 lane_blockers']);
    expect(refused.blockers[1].detail).toContain('operator provenance');
    const cancellation = { wp_id: 'WP02', reason: 'Covered by WP01', actor: 'tester', at: expect.any(String) };
    expect(refused.canceled_wps).toEqual([cancellation]);
    for (const fault of [{ reason: '' }, { at: 'today' }, { wp_id: 'W2' }, { lane: 'canceled' }]) {
      const canceled_wps = [{ ...refused.canceled_wps[0], ...fault }];
      expect(schemaErrors('accept.schema.json', { ...refused, canceled_wps })).not.toBeNull();
    }

    repo.must('work move m WP03 --to canceled --force --note Dropped');
    repo.must('work move m WP01 --to canceled --note Dropped');
    expect(checksOf(accept(repo))).toEqual(['null delivered_nothing']);
    approve(repo, 'WP01');
    expect(repo.json('accept m')).toMatchObject({
      status: 0,
      blockers: [],
      canceled_wps: [cancellation, { wp_id: 'WP03' }],
    });
  });

  test('good lanes excuse neither an unverified requirement nor a deleted package', () => {
    const repo = missionRepo(`--requirement ${EXAMPLE.id}`, `--requirement ${EXAMPLE.id}`, '');
    approve(repo, 'WP01');
    repo.must('work move m WP02 --to canceled --note Dropped');
    const name = /fn (\w+)/.exec(repo.read(EXAMPLE.test))[1];
    repo.write('junit.xml', `<testsuite><testcase name="${name}"><failure/></testcase></testsuite>`);
    expect(checksOf(accept(repo))).toEqual(['WP03 not_done']);
    repo.append('arqix.toml', '\n[results]\nfiles = ["junit.xml"]\n');
    expect(checksOf(accept(repo))).toEqual(['WP03 not_done', 'WP01 requirement_unverified']);
    repo.remove(EXAMPLE.test).remove('missions/m/tasks/WP03-part3.md');
    expect(checksOf(accept(repo))).toEqual(['WP01 requirement_unverified', 'WP03 unknown_reference']);
  });
});

// arqix:verifies REQ-WORK-07
test('each finding needs exactly one known disposition', () => {
  const repo = missionRepo('');
  approve(repo, 'WP01');
  const review = (rows, finding = '| **F1** | safety, tests | `src/checkout.rs:2` |') =>
    repo.write(
      'missions/m/review.md',
      `# Review\n\n| id | LENSES | Evidence |\n|-|-|-|\n${finding}\n| | | |\n\nFinding | Disposition | Reason\n-|-|-\n${rows}\n`,
    );
  for (const [rows, message, finding] of [
    ['', 'F1 is open'],
    ['F1 | accepted\nf1 | changed', 'more than one disposition'],
    ['F1 | ignored', '`ignored` is no disposition'],
    ['F1 | deferred_with_rationale | —', 'without a reason'],
    ['F1 | changed\nF7 | changed', 'no finding `F7`'],
    ['F1 | changed', 'no evidence', '| F1 | safety | src/checkout.rs |'],
    ['F1 | changed\n\n| F2 | accepted |', 'in no table'],
  ]) {
    review(rows, finding);
    expect(accept(repo).blockers).toEqual([
      { wp_id: null, check: 'open_finding', detail: expect.stringContaining(message) },
    ]);
  }
  expect(repo.json('lint')).toMatchObject({ status: 1, diagnostics: [{ code: 'WRK-005', line: 12 }] });
  review('F1 | Deferred with rationale | Needs the new parser');
  expect(accept(repo).ok).toBe(true);
});
