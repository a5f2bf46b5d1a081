import { describe, expect, test } from 'vitest';
import { approve, checksOf, missionRepo } from './support.js';

function workOn(repo, branch, files) {
  repo.git('switch', '-qc', branch);
  repo.writeAll(files).commit(branch).git('switch', '-q', 'main');
}

const stateOf = (repo) => [repo.git('for-each-ref'), repo.git('status', '--porcelain'), repo.tree()];

// arqix:verifies REQ-WORK-05
describe('merge', () => {
  test('goes in dependency order, and skips a branch only if all its packages are canceled', () => {
    const repo = missionRepo('', '--branch shared', '--branch shared', '');
    repo.edit('missions/m/tasks/WP01-part1.md', 'dependencies: []', 'dependencies: [WP03]').commit();
    workOn(repo, 'm/WP01', { 'one.txt': '1' });
    workOn(repo, 'shared', { 'shared.txt': '3' });
    workOn(repo, 'm-wp04', { 'four.txt': '4' });
    for (const wp of ['WP01', 'WP03']) approve(repo, wp);
    repo.must('work move m WP02 --to canceled --note Dropped');
    repo.must('work move m WP04 --to canceled');
    expect(checksOf(repo.json('work merge m'))).toEqual(['WP04 lane_blockers']);
    repo.must('work move m WP04 --to canceled --force --note Dropped');

    const before = stateOf(repo);
    expect(repo.json('work merge m --dry-run').steps).toEqual([
      { branch: 'shared', action: 'merge', wp_ids: ['WP03'], canceled_wp_ids: ['WP02'] },
      { branch: 'm/WP01', action: 'merge', wp_ids: ['WP01'], canceled_wp_ids: [] },
      { branch: 'm-wp04', action: 'skip', wp_ids: [], canceled_wp_ids: ['WP04'] },
    ]);
    expect(stateOf(repo)).toEqual(before);
    repo.must('work merge m');
    expect(repo.git('log', '--merges', '--first-parent', '--format=%s')).toBe(
      'Merge m WP01 from m/WP01\nMerge m WP03 from shared\n',
    );
    expect(['one.txt', 'shared.txt', 'four.txt'].map((file) => repo.exists(file))).toEqual([true, true, false]);
    expect(repo.json('work merge m')).toMatchObject({ status: 0, commit: null });
  });

  test('a missing branch, a late conflict or uncommitted work leaves the repository as it was', () => {
    const repo = missionRepo('', '').commit();
    const lanes = [
      { lane_id: 'lane-a', wp_ids: ['WP01'] },
      { lane_id: 'lane-b', wp_ids: ['WP02'] },
    ];
    repo.write('missions/m/lanes.json', JSON.stringify({ mission_branch: 'kitty/mission-m', lanes }));
    for (const wp of ['WP01', 'WP02']) approve(repo, wp);
    workOn(repo.commit(), 'kitty/mission-m-lane-a', { 'same.txt': 'a' });
    expect(checksOf(repo.json('work merge m'))).toEqual(['WP02 missing_branch']);

    workOn(repo, 'kitty/mission-m-lane-b', { 'same.txt': 'b' });
    const before = stateOf(repo);
    expect(repo.json('work merge m')).toMatchObject({
      status: 1,
      blockers: [{ wp_id: 'WP02', check: 'conflict', detail: expect.stringContaining('same.txt') }],
    });
    expect(stateOf(repo)).toEqual(before);

    repo.must('work move m WP02 --to canceled --note Dropped');
    const dirty = stateOf(repo.write('same.txt', 'mine'));
    for (const flags of [[], ['--dry-run']])
      expect(repo.json('work merge m', ...flags)).toMatchObject({
        status: 1,
        blockers: [{ check: 'uncommitted_changes', detail: expect.stringContaining('same.txt') }],
      });
    expect(stateOf(repo)).toEqual(dirty);
  });
});
