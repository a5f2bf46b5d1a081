import { describe, expect, it } from 'vitest';
import { plainRepo } from '../../support/repo.js';
import { codesOf, documentsOf, linksOf } from './support.js';

const LIST = 'id,title,text,links,priority\nA-1,Stop,It stops.,,high\nA-2,Start,It starts.,A-1,low\n';
const [FIRST, SECOND] = ['docs/en/imported/list/A-1-stop.md', 'docs/en/imported/list/A-2-start.md'];

function imported() {
  const repo = plainRepo({ 'list.csv': LIST });
  repo.must('import csv list.csv');
  return repo;
}

// arqix:verifies REQ-EXCHANGE-03
describe('importing again', () => {
  it('changes nothing for the same input, on another day and after a checkout with CRLF', () => {
    const repo = imported();
    const before = repo.edit(FIRST, /\n/g, '\r\n').tree();
    expect(repo.json('import csv list.csv --date 2030-01-01')).toMatchObject({ unchanged: 2, diagnostics: [] });
    expect(repo.tree()).toEqual(before);
  });

  it('takes what the source changed, and keeps what was edited here', () => {
    const repo = imported().edit(FIRST, 'priority: high', 'priority: urgent # agreed');
    repo.write('v2.csv', 'id,title,text,links,priority\nA-1,Stop,It halts.,,high\nA-3,Wait,It waits.,A-2,\n');
    const result = repo.json('import csv v2.csv --date 2030-01-01');
    expect(result).toMatchObject({ status: 0, created: 1, updated: 1 });
    expect(codesOf(result)).toEqual(['IMP-007', 'IMP-005']);
    expect(repo.read(FIRST)).toMatch(/urgent # agreed.*updated: 2030-01-01.*It halts\.\n$/s);
    expect(documentsOf(repo)['A-3'].file).toBe('docs/en/imported/list/A-3-wait.md');
    expect(linksOf(documentsOf(repo)['A-3'])).toEqual(['derived-from a-2']);
    expect(repo.exists(SECOND)).toBe(true);
  });

  it('reports a conflict rather than overwrite an edit', () => {
    const repo = imported()
      .edit(FIRST, 'It stops.', 'It stops at once.')
      .edit('list.csv', /It (\w+)/g, 'The pump $1');
    const edited = repo.read(FIRST);
    expect(repo.json('import csv list.csv')).toMatchObject({
      status: 1,
      updated: 1,
      conflicts: 1,
      diagnostics: [{ code: 'IMP-001', file: FIRST, related: { file: 'list.csv', line: 2 } }],
    });
    expect(repo.read(FIRST)).toBe(edited);
    expect(repo.json('import csv list.csv --overwrite')).toMatchObject({ status: 0, updated: 1, unchanged: 1 });
    expect(repo.read(FIRST)).toContain('The pump stops.');
  });

  it('follows a document that was renamed', () => {
    const repo = imported().commit();
    repo.must('doc rename A-1 PUMP-1');
    expect(repo.edit('list.csv', 'stops', 'halts').json('import csv list.csv')).toMatchObject({
      status: 0,
      created: 0,
    });
    expect(documentsOf(repo)['PUMP-1'].body).toContain('It halts.');
    expect(linksOf(documentsOf(repo)['A-2'])).toEqual(['derived-from pump-1']);
  });

  it('does not take another source, or a document written here, for an older version', () => {
    const repo = imported().write('other.csv', 'id,text,links\nA-1,It is red.,\nA-2,It is light.,A-1\n');
    const before = repo.tree();
    expect(repo.json('import csv other.csv')).toMatchObject({ status: 1, diagnostics: [{ code: 'IMP-001' }] });
    expect(repo.tree()).toEqual(before);
    repo.must('import csv other.csv --prefix HW-');
    expect(linksOf(documentsOf(repo)['HW-A-2'])).toEqual(['derived-from hw-a-1']);

    repo.must('req new --title Own --statement', 'The pump SHALL run.');
    expect(repo.write('third.csv', 'id,text\nreq-0001,Other\n').json('import csv third.csv')).toMatchObject({
      status: 1,
      conflicts: 1,
    });
    expect(documentsOf(repo)['REQ-0001'].body).toContain('SHALL run');
  });
});
