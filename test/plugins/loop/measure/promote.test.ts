import { describe, expect, it } from 'vitest';
import { EXAMPLE } from '../../../support/repo.js';
import { coupon, quickTracedRepo, withAgent, writes } from '../support.js';
import { doubling } from './doubling.js';

// arqix:verifies REQ-MEASURE-05
describe('loop promote', () => {
  it('keeps a holdout miss, which later runs must pass even after the spec drops it', () => {
    const repo = doubling();
    expect(repo.json('loop run DBL --provider agent:rash').false_completion).toBe(true);
    const before = repo.tree();
    expect(repo.must('loop promote last --dry-run')).toContain('would promote AT-2 (FR-1)');
    expect(repo.tree()).toEqual(before);

    const [{ file }] = repo.json('loop promote last').promoted;
    expect(JSON.parse(repo.read(file))).toMatchObject({
      version: 1,
      target: 'DBL',
      requirements: ['FR-1'],
      input: -40,
      expected: -80,
    });
    expect(repo.json('loop promote last')).toMatchObject({ promoted: [], known: ['AT-2'] });

    repo.edit('specs/double.md', /,\{"name":"AT-2.*\}/, '');
    const later = repo.json('loop run DBL --provider agent:rash --max-iterations 1');
    expect([later.state, later.reason]).toEqual(['FailedBudget', expect.stringContaining('still red: AT-2')]);

    repo.edit('specs/double.md', 'twice its input', 'twice its size');
    expect(repo.run('loop promote last')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('FR-1 has changed since the run'),
    });
  });

  it('links a held-out test to its requirement, and makes it visible', () => {
    const byDay = coupon('return today.slice(5) <= expires.slice(5);');
    const repo = withAgent(quickTracedRepo(), 'rash', writes('src/coupon.mjs', byDay));
    expect(repo.json(`loop run ${EXAMPLE.id} --provider agent:rash --apply`).false_completion).toBe(true);
    const name = 'refuses one from the year before';
    expect(repo.json('loop promote last').promoted).toMatchObject([
      { name, testFile: 'test/hidden.test.mjs', requirements: [EXAMPLE.id], held_out: true },
    ]);
    expect(repo.write('src/coupon.mjs', byDay).json('loop queue').queue).toMatchObject([
      { id: EXAMPLE.id, failing: [name] },
    ]);
  });
});
