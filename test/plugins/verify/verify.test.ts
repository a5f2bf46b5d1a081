import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.ts';

const withSteps = (table) => exampleRepo().append('arqix.toml', `[policies.verify]\n${table}\n`);

// arqix:verifies REQ-VERIFY-01
describe('verify', () => {
  it('fails on dangling links by default, and shows why', () => {
    const repo = exampleRepo({ 'tests/more.rs': '// arqix:plans REQ-01-01-01-99\n' }).edit(
      EXAMPLE.requirement,
      'us-01-01-01',
      'us-01-01-77',
    );
    const { status, stdout } = repo.run('verify');
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /FAIL trace-scan \(exit 1\)\n.*ONT-003.*us-01-01-77.*\n.*tests\/more.rs:1:16: TRC-001[\s\S]*verify: FAILED\n$/,
    );
    expect(repo.json('verify --fail-fast').steps.map(({ step }) => step)).toEqual(['format', 'lint', 'trace-scan']);
  });

  it('forgives an informational step its findings, but not a failure to run', () => {
    const repo = withSteps('steps = ["coverage"]').remove(EXAMPLE.test);
    expect(repo.json('verify')).toMatchObject({
      status: 0,
      ok: true,
      steps: [{ step: 'coverage', exit_code: 1, informational: true, ok: false, skipped: false }],
    });
    const broken = withSteps('steps = ["ratchet"]\ninformational = ["ratchet"]\nratchet-baseline = "gone.csv"');
    expect(broken.json('verify')).toMatchObject({ status: 2, ok: false, steps: [{ exit_code: 2 }] });
  });

  it('refuses a misspelt step', () => {
    expect(withSteps('steps = ["lnit"]').run('verify')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did you mean `lint`'),
    });
  });

  it('checks drift where snapshot-strategy says so', () => {
    const repo = withSteps('steps = ["report-freshness"]\n[policies.reports]\nsnapshot-strategy = "main-only"');
    repo.must('report snapshot');
    expect(repo.remove('docs/en/reports/claims.csv').run('verify').status).toBe(1);
    repo.git('checkout', '-qb', 'topic');
    expect(repo.json('verify')).toMatchObject({ status: 0, steps: [{ skipped: true, ok: true }] });
  });
});
