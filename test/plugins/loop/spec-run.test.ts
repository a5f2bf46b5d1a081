import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { Repo } from '../../support/repo.js';
import { loopToml, recordOf, runJson, runLines, specRepo } from './support.js';

describe('a run on a spec, with the rule engine', () => {
  // arqix:verifies REQ-LOOP-09, REQ-LOOP-12
  it('goes green with no key, records why, and changes the working tree only when asked', () => {
    const repo = new Repo({ 'arqix.toml': loopToml() });
    repo.must('loop init --example');
    const before = repo.tree();
    const run = repo.json('loop run slug');
    expect(run).toMatchObject({
      status: 0,
      state: 'Succeeded',
      iterations: 3,
      units: 19,
      conflicts: [],
      holdout: { tests: 1, passed: 1 },
    });
    expect(run.calls[0]).toMatchObject({
      step: 'plan',
      provider: 'local:deterministic-v1',
      skipped: [{ provider: 'hosted:anthropic-claude' }],
    });

    const changed = Object.entries(repo.tree()).filter(
      ([file, text]) => before[file] !== text && !file.startsWith(run.run_dir),
    );
    expect(changed.map(([file]) => file)).toEqual(['KNOWLEDGE.md']);
    expect(repo.read('KNOWLEDGE.md').split('## Entries\n\n')[1]).toBe(
      '- rule: drop-accents · spec: EX1 · proved by: AT-3 accents · added at iteration 2\n' +
        '- rule: symbols-are-gaps · spec: EX1 · proved by: AT-4 punctuation · added at iteration 3\n',
    );

    expect(runJson(repo, run, '.loop/state.json')).toMatchObject({
      state: 'terminal',
      terminal_state: 'Succeeded',
      iteration_id: 3,
      budget_remaining: { units: 21 },
    });
    const terminal = runJson(repo, run, '.loop/terminal_state.json');
    expect(terminal).toMatchObject({
      criteria_met: { 'FR-1': true, 'FR-2': true, 'FR-3': true },
      false_completion: false,
    });
    const evidence = runJson(repo, run, terminal.evidence[0]);
    expect(evidence.sha256).toBe(
      createHash('sha256')
        .update(repo.read(`${run.run_dir}/${evidence.uri}`))
        .digest('hex'),
    );
    expect(runJson(repo, run, 'TASKS.json').tasks.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
    expect(runJson(repo, run, '.loop/repair/iter-002.json')).toMatchObject({
      ...{ attempt: 1, failure_mode: 'deterministic-fail', repair_action: 'Added drop-accents.', productive: true },
      ...{
        verification_before: { score: 0.5 },
        verification_after: { score: 0.75 },
        remaining_delta: 'AT-4 punctuation',
      },
    });
    expect(JSON.stringify(runLines(repo, run, '.loop/rollout.jsonl')[1])).toBe(
      '{"id":"c2","parent":"c1","verdict":"red","score":0.75,"score_delta":0.25,"coherent_with_prior_winner":true,"productive":true}',
    );
    expect(repo.read(`${run.run_dir}/RUNLOG.md`).match(/(?<=outcome: `)\w+/g)).toEqual([
      'repair_triggered',
      'repair_triggered',
      'task_passed',
    ]);
    expect(recordOf(repo)).not.toMatch(new RegExp(`${repo.root}|arqix-loop-|ole-ano`));

    // The same run gives the same report, and no second entry. With the knowledge, one iteration is enough.
    const knowledge = repo.read('KNOWLEDGE.md');
    expect(repo.read(repo.json('loop run EX1 --no-knowledge').report)).toBe(repo.read(run.report));
    expect(repo.json('loop run specs/slug.md --apply')).toMatchObject({
      state: 'Succeeded',
      iterations: 1,
      applied: true,
    });
    expect(repo.read('KNOWLEDGE.md')).toBe(knowledge);
    expect(repo.json('loop run slug')).toMatchObject({ state: 'Succeeded', iterations: 0, units: 0, calls: [] });
  });

  // arqix:verifies REQ-LOOP-12
  it('lets skills preload rules and respell names', () => {
    const repo = specRepo();
    const run = repo.json(
      'loop run --skill distrust-input --skill skills/snake-case.md invoice --file lib/invoice.ts --apply',
    );
    expect(run).toMatchObject({ state: 'Succeeded', iterations: 3 });
    expect(repo.read('lib/invoice.ts')).toContain('{ hours, centsPerHour: cents_per_hour }');
    expect(repo.read('KNOWLEDGE.md')).not.toContain('skip-unbillable');
  });

  // arqix:verifies REQ-LOOP-02
  it('stops at a contradiction before it spends anything', () => {
    const repo = specRepo();
    const expected = {
      status: 1,
      state: 'FailedSpecGap',
      units: 0,
      conflicts: [{ requirements: ['FR-2', 'FR-3'], tests: ['AT-2', 'AT-3'] }],
    };
    expect(repo.json('loop check shipping')).toMatchObject({
      ...expected,
      diagnostics: [{ file: 'specs/shipping.md', line: 26 }],
    });
    expect(repo.exists('.arqix/runs')).toBe(false);
    expect(repo.json('loop run shipping')).toMatchObject({ ...expected, iterations: 0, calls: [] });
  });

  // arqix:verifies REQ-LOOP-04
  it('starts no step that does not fit, and keeps a unit for the report', () => {
    const repo = specRepo();
    expect(repo.json('loop run slug --max-units 4')).toMatchObject({
      status: 1,
      state: 'FailedBudget',
      iterations: 0,
      units: 3,
    });
    expect(repo.json('loop run slug --max-iterations 1 --apply')).toMatchObject({
      state: 'FailedBudget',
      iterations: 1,
      units: 7,
      patch: null,
    });
    expect([repo.exists('KNOWLEDGE.md'), repo.exists('src')]).toEqual([false, false]);
    expect(repo.run('loop apply last').stderr).toContain('only a run that is proved Succeeded');
    expect(repo.run('loop run slug --max-iterations 13').status).toBe(2);
  });

  // arqix:verifies REQ-LOOP-05
  it('says how to set a provider when there is none', () => {
    const run = specRepo().remove('specs/slug.rules.toml').json('loop run slug');
    expect(run).toMatchObject({ state: 'FailedBlocked', units: 0 });
    expect(run.reason).toMatch(/\[loop.routes\].*codegen.*write specs\/slug.rules.toml/);
  });
});
