import { describe, expect, test } from 'vitest';
import { EXAMPLE } from '../../support/repo.js';
import { coupon, HONEST, quickTracedRepo, withAgent, writes } from '../loop/support.js';
import { eventsOf } from './support.js';

// arqix:verifies REQ-WORK-09
describe('a loop on a package', () => {
  test('blocks it with the reason when it fails, and hands it in for review when it succeeds', () => {
    const repo = quickTracedRepo();
    withAgent(repo, 'wrong', writes('src/coupon.mjs', coupon('return today > expires;')));
    withAgent(repo, 'right', `if (prompt.includes('The last day counts')) ${writes('src/coupon.mjs', HONEST)}`);
    repo.must(`work new m --title Expiry --requirement ${EXAMPLE.id} --criterion`, 'The last day counts');

    const failed = repo.json('loop run m/WP01 --provider agent:wrong --max-iterations 1');
    expect(failed.status).toBe(1);
    expect(eventsOf(repo).at(-1)).toMatchObject({ to_lane: 'blocked', reason: expect.stringContaining(failed.reason) });
    repo.must('loop run m/wp1 --provider agent:right');
    const lanes = ['planned', 'claimed', 'in_progress', 'blocked', 'in_progress', 'for_review'];
    expect(eventsOf(repo).map(({ to_lane, force }) => [to_lane, force])).toEqual(lanes.map((lane) => [lane, false]));
    expect(repo.run('loop run m/WP01 --provider agent:right')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('it is for_review'),
    });
  });

  // arqix:verifies REQ-WORK-10
  test('keeps it from being accepted until its patch is in the tree, or was committed and edited further', () => {
    const repo = withAgent(quickTracedRepo(), 'right', writes('src/coupon.mjs', HONEST));
    repo.must(`work new m --title Expiry --requirement ${EXAMPLE.id}`);
    const run = repo.commit().json('loop run m/WP01 --provider agent:right');
    repo.must('work move m WP01 --to approved --force --note read');
    const checks = () => repo.json('work accept m').blockers.map(({ check }) => check);
    expect(repo.json('loop apply last --dry-run').changed_since).toEqual([]);
    expect(checks()).toEqual(['patch_not_applied']);
    repo.write('src/coupon.mjs', coupon('return false;')).commit();
    expect(checks()).toEqual(['patch_not_applied']);
    repo.write('src/coupon.mjs', coupon('return true;')).git('apply', run.patch);
    expect(checks()).toEqual([]);
    repo.commit().edit('src/coupon.mjs', 'today <= expires', 'expires >= today');
    expect(checks()).toEqual([]);
    repo.write('src/coupon.mjs', coupon('return true;'));
    expect(checks()).toEqual(['patch_not_applied']);
  });

  test('does not start while a dependency is open, or without a requirement', () => {
    const repo = quickTracedRepo();
    repo.must('work new m --title First');
    repo.must(`work new m --title Second --depends-on WP01 --requirement ${EXAMPLE.id}`);
    const before = repo.tree();
    expect(repo.run('loop run m/WP02')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('WP01 is planned'),
    });
    expect(repo.run('loop run m/WP01')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('names no requirement'),
    });
    expect(repo.tree()).toEqual(before);
  });
});
