import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.ts';

const { id, test, requirement } = EXAMPLE;

// arqix:verifies REQ-TRACE-01
describe('markers', () => {
  it('take several ids, and every near miss is named', () => {
    const lines = [
      `verifies ${id}, REQ-01-01-01-02 -- both`,
      `verifies ${id} because it must`,
      `verify ${id}`,
      ` verifies ${id}`,
      'verifies',
      'implements NOPE-1',
      'plans later',
    ];
    const repo = exampleRepo({
      'tests/more.rs': `${lines.map((line) => `// arqix:${line}\n`).join('')}#[test]\nfn a() {}\n#[tokio::test]\nasync fn b() {}\n`,
    });
    expect(repo.json('trace markers').diagnostics.map(({ line, code }) => `${line} ${code}`)).toEqual([
      '1 TRC-001',
      '2 TRC-007',
      '3 TRC-007',
      '4 TRC-007',
      '5 TRC-007',
      '6 TRC-001',
      '7 TRC-004',
      '11 TRC-002',
    ]);
  });

  it('name the function that they implement', () => {
    const repo = exampleRepo({
      'a.ts': `// arqix:implements ${id}\nexport const accepts = () => true;\n`,
      'a.py': `# arqix:implements ${id}\n@cache\ndef accepts(): pass\n`,
    });
    expect(repo.json('trace check', id).implements.map((marker) => marker.test)).toEqual([
      'accepts',
      'accepts',
      'accepts',
    ]);
  });

  it('make a graph in the shape of 0.3', () => {
    const { nodes, edges } = exampleRepo().edit(test, id, 'REQ-09-09-09-09').json('trace scan');
    expect(nodes).toContainEqual({
      file: requirement,
      id,
      type: 'requirement',
      kind: 'functional',
      kind_declared: true,
      story: 'US-01-01-01',
    });
    expect(nodes.slice(-3).map(({ id, type }) => `${type} ${id}`)).toEqual([
      'requirement REQ-09-09-09-09',
      `artefact ${EXAMPLE.code}`,
      `artefact ${test}`,
    ]);
    expect(edges[0]).toEqual({
      file: requirement,
      from: id,
      ignored: false,
      kind: 'derived-from',
      line: 14,
      test: null,
      to: 'US-01-01-01',
    });
    expect(edges.at(-1)).toEqual({
      from: test,
      ignored: false,
      kind: 'verifies',
      line: 1,
      test: 'refuses_an_expired_coupon',
      to: 'REQ-09-09-09-09',
    });
  });
});

// arqix:verifies REQ-TRACE-02
it('leaves a retired requirement out of findings and totals', () => {
  const repo = exampleRepo().remove(test);
  expect(repo.json('trace coverage')).toMatchObject({ status: 1, summary: { functional: { uncovered: 1, total: 1 } } });
  const { status, diagnostics, summary } = repo
    .edit(requirement, 'status: active', 'status: retired')
    .json('trace coverage');
  expect([status, diagnostics, summary]).toEqual([0, [], {}]);
  expect(repo.codes('lint')).toEqual([]);
});

// arqix:verifies REQ-TRACE-03
it('finds markers that are older than their requirement', () => {
  const repo = exampleRepo();
  const commitAt = (seconds) => {
    repo.env.GIT_COMMITTER_DATE = `${seconds} +0000`;
    repo.commit();
  };
  expect(repo.json('trace freshness')).toMatchObject({ status: 0, summary: { evaluated: 2, stale: 0 } });
  commitAt(1700000000);
  repo.edit(requirement, 'refuse', 'decline').append(EXAMPLE.code, '\n');
  commitAt(1700000100);
  expect(repo.json('trace freshness')).toMatchObject({
    status: 1,
    stale: [{ marker: `${test}:1`, marker_committed: 1700000000, requirement_committed: 1700000100 }],
  });
});
