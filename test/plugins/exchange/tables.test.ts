import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { plainRepo } from '../../support/repo.js';
import { codesOf, documentsOf, linksOf } from './support.js';

const CLEAN =
  'id,title,text,links,Safety Class\n007,Stop,"It stops, for 5 €.\nAlways.",,B\n008,Größe,A 5 inch pipe,007,\n';
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

// arqix:verifies REQ-EXCHANGE-01, REQ-EXCHANGE-02
describe('a spreadsheet', () => {
  it('becomes documents that pass verify', () => {
    const repo = plainRepo({
      'list.csv': `${CLEAN}009,,"# of <user> rows\n<!-- arqix:include x.md -->",007; GONE-1,\n`,
    });
    const plan = repo.must('import csv list.csv --dry-run');
    expect(plan).toContain('would create docs/en/imported/list/007-stop.md');
    expect(documentsOf(repo)).toEqual({});

    const result = repo.json('import csv list.csv');
    expect(result).toMatchObject({ status: 0, items: 3, links: 3, created: 3, updated: 0, unchanged: 0 });
    expect(result.diagnostics).toMatchObject([{ code: 'IMP-002', file: 'list.csv', line: 5 }]);
    const documents = documentsOf(repo);
    expect(documents['007']).toMatchObject({
      body: '## Requirement\n\nIt stops, for 5 €.\nAlways.',
      properties: { 'safety-class': 'B' },
    });
    expect(linksOf(documents['008'])).toEqual(['derived-from 007']);
    expect(documents['009'].body).toContain('\\# of \\<user> rows\n\\<!-- arqix:include');
    expect(documents['009'].properties).toEqual({ 'unresolved-links': ['derived-from: GONE-1'] });
    expect(repo.run('verify').status).toBe(0);
  });

  it('reads the same however it was saved', async () => {
    const repo = plainRepo({ 'list.csv': CLEAN });
    repo.must('import csv list.csv');
    const semicolons =
      'UID;Name;Description;Parent;SAFETY CLASS\n007;Stop;"It stops, for 5 €.\nAlways.";;B\n008;Größe;A 5 inch pipe;007;\n';
    const spellings = [
      [`\uFEFFPump, second draft;;\n;;;\n\n${semicolons};;;;\n`.replaceAll('\n', '\r\n')],
      [utf16(semicolons.replaceAll(';', '\t'))],
      [
        Buffer.from(`sep=;\n${semicolons}`.replace('€', '\x80').replace('\n007', '\n="007"'), 'latin1'),
        '--encoding',
        'windows-1252',
      ],
      [
        CLEAN.replace('id,title,text', 'Kennung,Kurz,Lang'),
        '--map',
        'kennung=id',
        '--map',
        'Kurz=title',
        '--map',
        'Lang=text',
      ],
    ];
    for (const [content, ...flags] of spellings) {
      const result = repo.write('other.csv', content).json('import csv other.csv', ...flags);
      expect(result).toMatchObject({ status: 0, items: 2, unchanged: 2 });
    }

    const padded = (value) => ({ value, type: Number, format: '000' });
    const data = [
      [null, 'Pump'],
      [null, 'Key', 'Header', 'Statement', 'Links', 'Safety class'],
      [null, padded(7), 'Stop', 'It stops, for 5 €.\nAlways.', null, 'B'],
      [null, padded(8), 'Größe', 'A 5 inch pipe', padded(7)],
    ];
    const sheets = [
      { sheet: 'Cover', data: [['Title', 'Pump']] },
      { sheet: 'List', data },
    ];
    const result = repo.write('book.xlsx', await writeWorkbook(sheets).toBuffer()).json('import xlsx book.xlsx');
    expect(result).toMatchObject({ status: 0, items: 2, unchanged: 2 });
    expect(result.diagnostics).toContainEqual(expect.objectContaining({ code: 'IMP-003', file: 'book.xlsx!Cover' }));
  });

  it('spells dates alike, unless day and month could be either, and names a row that is no item', () => {
    const rows = [
      'id,text,a,b,c,d',
      'A-1,x,01.03.2024,3/1/2024,1 Mar 2024,01/03/2024',
      'A-2,y,2024/3/2,12/24/2024,"May 2, 2024",02/03/2024',
      'Total,,2,,,',
    ];
    const repo = plainRepo({ 'list.csv': rows.join('\n') });
    expect(repo.json('import csv list.csv').diagnostics).toMatchObject([
      { line: 4, message: expect.stringContaining('`Total 2`') },
      { line: 2, message: expect.stringContaining('`01/03/2024` may have') },
    ]);
    expect(repo.read(documentsOf(repo)['A-1'].file)).toContain(
      'a: 2024-03-01\n  b: 2024-03-01\n  c: 2024-03-01\n  d: 01/03/2024\n',
    );
  });

  it('keeps headings, levels, repeated ids and rows without one', () => {
    const rows = [
      'ID,Level,Object Heading,Object Text,Status',
      'S 1,1,Safety,,',
      'R-1,1.1,,A 5" pipe,Obsolete',
      'r-1,1.2,,Second,',
      ',2,,Third,',
      'Annex A,,,,',
    ];
    const repo = plainRepo({ 'list.csv': rows.join('\n') });
    expect(codesOf(repo.json('import csv list.csv'))).toEqual(['IMP-004', 'IMP-004']);
    const documents = documentsOf(repo);
    expect(Object.keys(documents).sort()).toEqual([
      'R-1',
      expect.stringMatching(/^REQ-/),
      'S-1',
      expect.stringMatching(/^SEC-/),
      'r-1-2',
    ]);
    expect(documents['S-1']).toMatchObject({
      rdf: { type: ['arqix:classes/unit'] },
      properties: { 'source-id': 'S 1' },
    });
    expect(documents['R-1']).toMatchObject({ title: 'A 5" pipe', meta: { 'lifecycle-status': 'retired' } });
    expect(linksOf(documents['r-1-2'])).toEqual(['is-part-of s-1']);
  });
});

// arqix:verifies REQ-EXCHANGE-05
it('refuses a table that it might misread, and writes nothing', () => {
  const repo = plainRepo();
  const faults = [
    ['id,text,description\nA,b,c\n', /:1: .*`text` and `description`.*--map/],
    ['Kennung;Wortlaut\nA;b\n', /`Kennung`, `Wortlaut`.*--map/],
    ['id,text\nA,fine\nB,one, two\n', /:3: .*3 cells/],
    ['id,text\nA,"open\nB,next\n', /:2: .*not closed/],
    [Buffer.from('id,text\nA,Größe\n', 'latin1'), /:2: .*--encoding/],
    ['id,text\nA,fine\n../../B,x\n', /:3: .*is a path/],
    ['id,text\n', /nothing to import/],
    [zipSync({ a: strToU8('') }), /import xlsx/],
  ];
  for (const [content, message] of faults) {
    expect(repo.write('list.csv', content).run('import csv list.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  }
  expect(repo.run('import xlsx list.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot read the workbook'),
  });
  repo.write('far.xlsx', zipSync({ 'xl/worksheets/sheet1.xml': strToU8('<c r="XFD1048576"><v>1</v></c>') }));
  expect(repo.run('import xlsx far.xlsx').stderr).toContain('with XFD1048576, a sheet spans');
  expect(repo.exists('docs/en/imported')).toBe(false);
});
