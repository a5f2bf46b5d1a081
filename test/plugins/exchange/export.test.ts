import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, plainRepo } from '../../support/repo.js';
import { documentsOf } from './support.js';

const COUNT = 80;
const PIECES = [
  '=1+1',
  "'=",
  '@',
  '-',
  '+',
  '007',
  '1.10',
  'no',
  'null',
  '"',
  "'",
  ',',
  ';',
  ' ',
  '\t',
  '<b>',
  '&amp;',
  ']]>',
  '[',
  '{}',
  '\\',
  '*',
  '`',
  '#1',
  ': ',
  'Größe',
  '泵',
  '🚰',
  '_x0041_',
  'word',
];
const line = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
const filled = line.map((text) => text.trim().replace(/\s+/g, ' ') || 'x');
const prose = fc
  .array(filled, { minLength: 1, maxLength: 3 })
  .chain((lines) => fc.constantFrom('\n', '\n\n').map((gap) => lines.join(gap).replace(/^([-*`]+)$|^```/gm, 'x$&')));
const requirement = fc.record({
  title: filled,
  text: prose,
  notes: fc.option(prose),
  type: fc.constantFrom('functional-requirement', 'quality-requirement', 'constraint'),
  status: fc.constantFrom('active', 'retired'),
  properties: fc.dictionary(
    fc.constantFrom('priority', 'Title', 'description', 'links', 'properties.x', '=sum', 'ReqIF.Name', 'Größe'),
    fc.oneof(line, prose, fc.array(line, { minLength: 1 }), fc.record({ inner: line })),
    { maxKeys: 3 },
  ),
  links: fc.dictionary(
    fc.constantFrom('derived-from', 'depends-on', 'is-part-of'),
    fc.uniqueArray(fc.nat(COUNT - 1), { minLength: 1, maxLength: 2 }),
  ),
});

const idOf = (index) => [`00${index}`, `1.${index}0`, `Größe_${index}`][index % 3];
const iriOf = (index) => `arqix:requirements/${idOf(index).toLowerCase()}`;

function documentOf({ title, text, notes, type, status, properties, links }, index) {
  const triples = Object.entries(links).map(([name, targets]) => ({
    predicate: `arqix:properties/${name}`,
    object: targets.map(iriOf),
  }));
  const fields = {
    id: idOf(index),
    title,
    iri: iriOf(index),
    rdf: { type: [`arqix:classes/${type}`] },
    triples,
    properties,
    meta: { 'lifecycle-status': status },
  };
  const yaml = dump(JSON.parse(JSON.stringify(fields)), { lineWidth: -1 });
  return [
    `docs/en/own/${index}.md`,
    `---\n${yaml}---\n\n## Requirement\n\n${text}\n${notes ? `\n### Notes\n\n${notes}\n` : ''}`,
  ];
}

const graphOf = (repo) =>
  Object.entries(documentsOf(repo))
    .map(([id, { iri, title, rdf, triples, properties, meta, body }]) => ({
      id,
      iri,
      title,
      rdf,
      triples,
      properties,
      status: meta['lifecycle-status'],
      body,
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));

// arqix:verifies REQ-EXCHANGE-04
describe('export', () => {
  it.each(['csv', 'xlsx', 'reqif'])('then import gives the same graph, through %s', (format) => {
    const origin = plainRepo(Object.fromEntries(fc.sample(requirement, { seed: 9, numRuns: COUNT }).map(documentOf)));
    origin.must(`export ${format} --out out.${format}`);
    const copy = plainRepo();
    expect(copy.json(`import ${format}`, origin.path(`out.${format}`))).toMatchObject({
      created: COUNT,
      diagnostics: [],
    });
    expect(graphOf(copy)).toEqual(graphOf(origin));
    expect(origin.json(`import ${format} out.${format}`)).toMatchObject({ unchanged: COUNT, diagnostics: [] });
    origin.env.TZ = 'Asia/Tokyo';
    origin.must(`export ${format} --out again.${format}`);
    expect(readFileSync(origin.path(`again.${format}`)).equals(readFileSync(origin.path(`out.${format}`)))).toBe(true);
  });

  it('gives links and coverage, and never a formula', () => {
    const repo = exampleRepo().edit(EXAMPLE.requirement, /^title: .*/m, 'title: =SUM(A1)');
    const [row] = parse(repo.must('export csv'), { columns: true });
    expect(row).toMatchObject({ id: EXAMPLE.id, title: "'=SUM(A1)", coverage: 'verified' });
    expect([row.links, row['verified-by']]).toEqual([
      expect.stringContaining('US-01-01-01'),
      expect.stringContaining(EXAMPLE.test),
    ]);
    repo.must('export xlsx');
    const xml = Object.values(unzipSync(readFileSync(repo.path('requirements.xlsx'))))
      .map((part) => strFromU8(part))
      .join('');
    expect(xml).toContain('>=SUM(A1)<');
    expect(xml).not.toContain('<f>');
    expect(repo.run('export csv --out arqix.toml').status).toBe(2);
  });

  it('comes home with its edits, and neither a stale copy nor a deleted column undoes anything', () => {
    const repo = exampleRepo();
    const [before, exported] = [repo.read(EXAMPLE.requirement), repo.must('export csv')];
    const sheetWith = (word) =>
      stringify(
        parse(exported, { columns: true }).map(({ links, priority, ...row }) => ({
          ...row,
          text: row.text.replace('refuse', word),
        })),
        { header: true },
      );
    expect(repo.write('a.csv', sheetWith('reject')).json('import csv a.csv --date 2000-01-01')).toMatchObject({
      status: 0,
      updated: 1,
    });
    expect(repo.write('b.csv', exported).json('import csv b.csv')).toMatchObject({ status: 0, updated: 0 });
    expect(repo.write('c.csv', sheetWith('decline')).json('import csv c.csv')).toMatchObject({
      status: 1,
      conflicts: 1,
    });
    expect(repo.read(EXAMPLE.requirement)).toBe(before.replace('SHALL refuse', 'SHALL reject'));
  });

  it('makes one document of a row that was added, however often it is imported', () => {
    const repo = exampleRepo();
    repo.write('a.csv', `${repo.must('export csv')},Receipt,The checkout SHALL print a receipt.\n`);
    expect(repo.json('import csv a.csv')).toMatchObject({ status: 0, created: 1, unchanged: 1 });
    expect(repo.json('import csv a.csv')).toMatchObject({ status: 0, created: 0, unchanged: 2 });
  });

  it('takes the text that another tool changed in a ReqIF file', () => {
    const repo = exampleRepo();
    const edited = repo
      .must('export reqif')
      .replace(/(<xhtml:p>[^<]*)refuse/, '$1<xhtml:b>reject</xhtml:b>')
      .replace(`THE-VALUE="${EXAMPLE.id}"`, 'THE-VALUE="17"');
    expect(repo.write('back.reqif', edited).json('import reqif back.reqif')).toMatchObject({ status: 0, updated: 1 });
    expect(repo.read(EXAMPLE.requirement)).toContain('SHALL **reject** it.');
  });
});
