import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.ts';

const unit = (name) => `docs/en/reports/units/${name}.md`;
const rowsOf = (text) =>
  text
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2);

function snapshotted() {
  const repo = exampleRepo();
  repo.must('report snapshot --stamp first');
  return repo;
}

// arqix:verifies REQ-REPORT-01
describe('report snapshot', () => {
  it('writes all that --check reads, and the same bytes each time', () => {
    const repo = exampleRepo();
    const missing = repo.json('report snapshot --check').diagnostics.map(({ file }) => file);
    expect(missing.length).toBeGreaterThanOrEqual(15);
    expect(repo.json('report snapshot --dry-run').written).toEqual(missing);
    expect(repo.json('report snapshot --stamp first').written).toEqual(missing);
    expect(repo.must('report snapshot --check')).toMatch(/^reports: fresh/);
    expect(repo.json('report snapshot').written).toEqual([]);
    expect(repo.tree()).toEqual(snapshotted().tree());
  });

  it('answers each question', () => {
    const repo = snapshotted();
    const test = '`refuses_an_expired_coupon`';
    const expected = {
      'story-progress': '| US-01-01-01 | Pay with a Coupon | 1 | 0 | 0 | `██████████` 100% |',
      scoreboard: '| functional | 1 | 0 | 0 | 1 | 100% |',
      'test-to-requirement': `| ${test} | tests/checkout.rs:1 | ${EXAMPLE.id} | active |`,
      'test-to-story': `| ${test} | US-01-01-01 | Pay with a Coupon |`,
      'test-to-workflow': `| ${test} | WF-01-01 | Check Out |`,
      'code-to-requirement': `| \`accepts\` | src/checkout.rs:1 | ${EXAMPLE.id} |`,
      'doc-to-code': `| src/checkout.rs | ${EXAMPLE.id} | — |`,
      'lines-of-code': '| src | 1 | 4 | 4 |',
      'evidence-coverage': '| claims | 1 |',
    };
    expect(Object.keys(expected).map((name) => rowsOf(repo.read(unit(name)))[0])).toEqual(Object.values(expected));
  });

  it('writes nothing while a document cannot be read', () => {
    const repo = exampleRepo().edit(EXAMPLE.requirement, '  owner', ' owner');
    expect(repo.run('report snapshot').status).toBe(1);
    expect(repo.exists('docs/en/reports')).toBe(false);
  });
});

// arqix:verifies REQ-REPORT-02
describe('the drift gate', () => {
  it('shows a short diff', () => {
    const { status, stdout } = snapshotted().edit(EXAMPLE.test, 'verifies', 'plans').run('report snapshot --check');
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /scoreboard.md:10:1: RPT-001.*\n.*\n {2}-\| functional \| 1 \| 0 .*\n {2}\+\| functional \| 0 \| 1 /,
    );
  });

  it('takes a CRLF checkout for fresh', () => {
    const repo = snapshotted();
    for (const [file, text] of Object.entries(repo.tree()))
      if (!file.startsWith('sources')) repo.write(file, text.replaceAll('\n', '\r\n'));
    expect(repo.run('report snapshot --check').status).toBe(0);
  });

  it('holds a unit that 0.3 wrote to its table alone', () => {
    const repo = snapshotted()
      .edit(unit('scoreboard'), 'snapshot -->', 'snapshot --stamp "x" -->')
      .append(unit('scoreboard'), 'Other words.\n');
    expect(repo.codes('report snapshot --check')).toEqual([]);
    expect(repo.edit(unit('scoreboard'), '100%', '99%').codes('report snapshot --check')).toEqual(['RPT-001']);
  });
});

// arqix:verifies REQ-REPORT-03
it('keeps text from becoming a formula, a column or markup', () => {
  const repo = exampleRepo()
    .edit(EXAMPLE.story, 'confidence=high', 'anchor="=1+1"')
    .edit(EXAMPLE.requirement, 'the checkout', '@SUM(A1)');
  repo.edit(EXAMPLE.source, 'title: Coupon Terms', 'title: A | <b>B</b>').must('report snapshot --stamp', 'x --> y');
  expect(repo.must('report claims')).toContain(",'=1+1\n");
  expect(repo.must('report statements')).toContain(",'@SUM(A1)\n");
  expect(rowsOf(repo.read(unit('source-catalog')))[0]).toContain(
    '| SRC-0001 | A \\| \\<b>B\\</b> | <https://example.org/coupon-terms> |',
  );
  expect(repo.read(unit('scoreboard')).match(/-->/g)).toHaveLength(1);
});
