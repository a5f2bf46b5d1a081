import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.ts';

const { id, test, requirement } = EXAMPLE;
const FAILED = { status: 1, ok: false, regressions: [{ id, file: requirement }] };

function afterLosingTheTest() {
  const repo = exampleRepo();
  repo.must('report snapshot');
  return repo.commit().remove(test);
}

// arqix:verifies REQ-TRACE-04
describe('the ratchet', () => {
  it('is not defeated by regenerating the matrix, before or after a commit', () => {
    const repo = afterLosingTheTest();
    repo.must('report snapshot');
    expect(repo.json('trace ratchet')).toMatchObject(FAILED);
    expect(repo.commit().json('trace ratchet --against HEAD~1')).toMatchObject(FAILED);
    expect(repo.append('arqix.toml', '[policies.verify]\nratchet-against = "HEAD~1"\n').codes('verify')).toContain(
      'RAT-001',
    );
  });

  it('refuses a baseline that does not exist or is no matrix', () => {
    const repo = afterLosingTheTest();
    for (const flag of ['--baseline matirx.csv', '--baseline arqix.toml', '--against nowhere'])
      expect(repo.run(`trace ratchet ${flag}`).status).toBe(2);
    expect(exampleRepo().json('trace ratchet')).toMatchObject({
      status: 0,
      note: expect.stringContaining('no baseline'),
    });
  });

  it('takes retirement from the frontmatter alone', () => {
    const repo = afterLosingTheTest().append(requirement, '\n```\nlifecycle-status: retired\n```\n');
    expect(repo.json('trace ratchet')).toMatchObject(FAILED);
    expect(repo.edit(requirement, 'status: active', 'status: retired').run('trace ratchet').status).toBe(0);
  });

  it('reads a matrix that went through a spreadsheet', () => {
    const saved = `\uFEFFOur matrix;;\r\n;;\r\n"Requirement";Kind;Verified_Markers\r\n\r\n${id};functional;"a.rs:1;b.rs:2"\r\n`;
    expect(afterLosingTheTest().write('saved.csv', saved).json('trace ratchet --baseline saved.csv')).toMatchObject(
      FAILED,
    );
  });
});
