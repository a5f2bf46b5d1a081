import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inDependencyOrder, inShard, workThrough } from '../../../../src/plugins/loop/queue/schedule.js';
import { plainRepo } from '../../../support/repo.js';
import { inOneProcess, loopToml, NODE_TEST, withAgent } from '../support.js';

/** REQ-1 builds on REQ-3, REQ-2 stands alone, REQ-4 is green, and REQ-5 has no test. */
function project() {
  const repo = inOneProcess(plainRepo().append('arqix.toml', loopToml(NODE_TEST)));
  for (const n of [1, 2, 3, 4, 5]) {
    const { path } = repo.json(
      `req new --id REQ-${n} --title Part${n} --statement`,
      `The system SHALL finish part ${n}.`,
    );
    if (n === 1) repo.edit(path, 'title:', 'depends-on: REQ-3\ntitle:');
    if (n === 5) break;
    repo.write(`src/part${n}.mjs`, `export const isDone = () => ${n === 4};\n`);
    const imports = `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { isDone } from '../src/part${n}.mjs';\n`;
    repo.write(
      `test/part${n}.test.mjs`,
      `${imports}// arqix:verifies REQ-${n}\ntest('part ${n}', () => assert.ok(isDone()));\n`,
    );
  }
  const script = `const n = /meets REQ-(\\d)/.exec(prompt)[1];
if (n !== '1' || fs.readFileSync('src/part3.mjs', 'utf8').includes('true')) edit('src/part' + n + '.mjs', 'false', 'true');`;
  return withAgent(repo, 'parts', script).commit();
}

// arqix:verifies REQ-MEASURE-06
describe('many loops', () => {
  it('lists what is ready and red in dependency order, and works through it in shards that merge', () => {
    const repo = project();
    expect(repo.json('loop queue')).toMatchObject({
      queue: [{ id: 'REQ-2' }, { id: 'REQ-3' }, { id: 'REQ-1', after: ['REQ-3'], failing: ['part 1'] }],
      green: ['REQ-4'],
      not_ready: [{ id: 'REQ-5', reason: expect.stringContaining('has no test') }],
    });
    const targets = [1, 2].map((shard) => {
      repo.git('switch', '-qc', `shard${shard}`, 'main');
      const { status, runs } = repo.json(`loop run --all --jobs 2 --apply --provider agent:parts --shard ${shard}/2`);
      repo.commit();
      return [status, ...runs.map(({ target }) => target)];
    });
    expect(targets).toEqual([
      [0, 'REQ-3', 'REQ-1'],
      [0, 'REQ-2'],
    ]);
    repo.git('merge', '-q', '--no-edit', 'shard1');
    expect(repo.json('loop queue')).toMatchObject({ queue: [], green: ['REQ-1', 'REQ-2', 'REQ-3', 'REQ-4'] });

    repo.git('switch', '-q', 'main');
    const unapplied = repo.json('loop run --all --jobs 2 --provider agent:parts');
    expect(unapplied).toMatchObject({
      status: 1,
      runs: [{ state: 'Succeeded' }, { state: 'Succeeded' }],
      not_started: ['REQ-1'],
    });
    expect(repo.run('loop queue --shard 0/2')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('I from 1 to N'),
    });
  });

  const graphs = fc.array(fc.uniqueArray(fc.nat(30), { maxLength: 2 }), { maxLength: 25 }).map((links) =>
    links.map((to, at) => ({
      id: `R${at}`,
      after: to.filter((other) => other > at && other < links.length).map((other) => `R${other}`),
    })),
  );

  it('gives each job to one shard, with all that it depends on', () => {
    const property = fc.property(graphs, fc.integer({ min: 1, max: 6 }), (jobs, count) => {
      const shards = Array.from({ length: count }, (_none, at) => inShard(jobs, { index: at + 1, count }));
      expect(
        shards
          .flat()
          .map(({ id }) => id)
          .sort(),
      ).toEqual(jobs.map(({ id }) => id).sort());
      for (const shard of shards)
        expect(shard.map(({ id }) => id)).toEqual(expect.arrayContaining(shard.flatMap(({ after }) => after)));
    });
    fc.assert(property, { seed: 4 });
  });

  it('starts a job only after those it depends on have succeeded, and never too many', async () => {
    const property = fc.asyncProperty(graphs, fc.integer({ min: 1, max: 4 }), async (jobs, width) => {
      const done = new Set();
      let running = 0;
      const waiting = await workThrough(inDependencyOrder(jobs), width, async ({ id, after }) => {
        expect(++running).toBeLessThanOrEqual(width);
        expect(after.filter((other) => !done.has(other))).toEqual([]);
        await new Promise(setImmediate);
        running--;
        return id === 'R7' ? 'failed' : done.add(id) && 'done';
      });
      expect(waiting).toEqual(inDependencyOrder(jobs).filter(({ after }) => after.some((id) => !done.has(id))));
    });
    await fc.assert(property, { seed: 4 });
  });

  it('names a cycle', () => {
    expect(() =>
      inDependencyOrder([
        { id: 'A', after: ['B'] },
        { id: 'B', after: ['A'] },
      ]),
    ).toThrow('A, B depend on each other');
  });
});
