import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitOff } from '../../../src/plugins/loop/intake/holdout.js';
import { EXAMPLE } from '../../support/repo.js';
import { HONEST, loopToml, outsideFolder, SLUGIFY, specRepo, tracedRepo, withAgent, writes } from './support.js';

const HELD_OUT = /,\n.*"holdout": true \}/;

// arqix:verifies REQ-LOOP-03
describe('the holdout of a spec', () => {
  it('is in no prompt and no workspace, whether marked or split off, in this spec or another', () => {
    const [repo, seen] = [specRepo(), join(outsideFolder(), 'seen')];
    withAgent(
      repo,
      'a',
      `write(${JSON.stringify(seen)}, prompt + fs.readFileSync('specs/slug.md') + fs.readFileSync('specs/invoice.md')); ${writes('src/slug.mjs', SLUGIFY)}`,
    );
    const visible = repo.json('loop check slug --holdout 0.3 --seed 7').tests.map(({ name }) => name.slice(0, 4));
    const run = repo.json('loop run slug --provider agent:a --holdout 0.3 --seed 7 --apply');
    expect(run).toMatchObject({ state: 'Succeeded', holdout: { tests: 2, passed: 2 } });
    const text = readFileSync(seen, 'utf8');
    expect([text.includes('night-train'), text.includes('the-last-stop')]).toEqual([
      visible.includes('AT-1'),
      visible.includes('AT-2'),
    ]);
    expect(visible).toHaveLength(3);
    expect(text).not.toMatch(/ole-ano|a messy month/);
    expect(repo.read('specs/slug.md')).toMatch(HELD_OUT);
  });

  it('shows in code that answers it by rote', () => {
    const rote = SLUGIFY.replace('=> text', "=> text === '¡Olé! Año 2030' ? 'ole-ano-2030' : text");
    const run = withAgent(specRepo(), 'a', writes('src/slug.mjs', rote)).json('loop run slug --provider agent:a');
    expect(run).toMatchObject({ state: 'FailedUnverifiable', findings: [{ file: 'src/slug.mjs' }] });
  });

  it('is reported as missing, and can be required', () => {
    const repo = specRepo().edit('specs/slug.md', HELD_OUT, '').write('src/slug.mjs', SLUGIFY);
    expect(repo.json('loop run slug')).toMatchObject({
      state: 'Succeeded',
      holdout: null,
      reason: expect.stringContaining('no holdout'),
    });
    expect(repo.write('arqix.toml', loopToml('require-holdout = true')).json('loop run slug')).toMatchObject({
      status: 1,
      state: 'FailedSpecGap',
      units: 0,
    });
  });

  it('gives up a case that was promoted, which later runs must pass', () => {
    const regression = {
      version: 1,
      kind: 'vector',
      target: 'EX1',
      requirements: ['FR-3'],
      fr: ['FR-3'],
      run: 'r',
      name: 'only symbols',
      input: '!?',
      expected: '',
    };
    const repo = specRepo()
      .write('src/slug.mjs', SLUGIFY)
      .write('.arqix/regressions/one.json', JSON.stringify(regression));
    expect(repo.json('loop gate slug')).toMatchObject({ verdict: 'NotReady', reason: 'still red: only symbols' });
  });

  it('is split by the seed alone, and leaves each requirement something visible', () => {
    const requirements = fc.array(fc.uniqueArray(fc.constantFrom('A', 'B', 'C'), { minLength: 1 }), { maxLength: 12 });
    fc.assert(
      fc.property(requirements, fc.double({ min: 0.01, max: 0.99, noNaN: true }), fc.string(), (lists, share, seed) => {
        const items = lists.map((ids, index) => ({ name: `v${index}`, requirements: ids }));
        const taken = splitOff(items, { share, seed });
        expect(splitOff(items.toReversed(), { share, seed })).toEqual(taken);
        expect(new Set(items.filter(({ name }) => !taken.has(name)).flatMap((item) => item.requirements))).toEqual(
          new Set(lists.flat()),
        );
      }),
      { seed: 1 },
    );
  });
});

// arqix:verifies REQ-LOOP-03
describe('the holdout of a requirement', () => {
  it('can be split off by file', () => {
    const [repo, seen] = [tracedRepo().edit('arqix.toml', /holdout = .*/, ''), join(outsideFolder(), 'seen')];
    withAgent(
      repo,
      'a',
      `write(${JSON.stringify(seen)}, fs.readdirSync('test').join()); ${writes('src/coupon.mjs', HONEST)}`,
    );
    const run = repo.json(`loop run ${EXAMPLE.id} --provider agent:a --holdout 0.9`);
    expect(run).toMatchObject({ state: 'Succeeded', holdout: { passed: run.holdout.tests } });
    expect(readFileSync(seen, 'utf8')).toMatch(/^(coupon|hidden).test.mjs,last-day.test.mjs$/);
  });
});
