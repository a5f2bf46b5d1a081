import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { plainRepo } from '../../support/repo.js';
import { documentsOf, linksOf } from './support.js';

function imported(file, content) {
  const repo = plainRepo({ [file]: content });
  const result = repo.json('import', file.split('.')[1], file);
  expect(result.status).toBe(0);
  expect(repo.run('verify').status).toBe(0);
  const documents = documentsOf(repo);
  const links = Object.fromEntries(Object.entries(documents).map(([id, document]) => [id, linksOf(document)]));
  return { documents, links, said: result.diagnostics.map(({ message }) => message).join('\n') };
}

const table = (...rows) => imported('list.csv', rows.join('\r\n'));
const UNIT = { rdf: { type: ['arqix:classes/unit'] } };

// arqix:verifies REQ-EXCHANGE-01
describe('a table in the shape of', () => {
  it('DOORS is nested by its depths', () => {
    const { links, documents } = table(
      'Absolute Number,Object Level,Object Heading,Object Text',
      '1,1,Safety,',
      '7,2,,Flow is 2*3*4.',
      '3,3,,It stops.',
      '4,2,,It closes.',
    );
    expect(links).toEqual({ 1: [], 7: ['is-part-of 1'], 3: ['is-part-of 7'], 4: ['is-part-of 1'] });
    expect(documents[7]).toMatchObject({ title: 'Flow is 2*3*4', body: expect.stringContaining('2\\*3\\*4') });
  });

  it('DOORS Next has headings and parents, and ends at its metadata', () => {
    const { links, documents, said } = table(
      'id,Name,Primary Text,Artifact Type,isHeading,parentBinding',
      '11,Scope,Scope,Feature,true,',
      '12,Stop,It stops.,Requirement,false,11',
      'METADATA,,,,,',
      'Types,a,b,c,d,e,f',
    );
    expect(links).toEqual({ 11: [], 12: ['is-part-of 11'] });
    expect(documents[11]).toMatchObject({ ...UNIT, body: '# Scope' });
    expect(said).toContain('METADATA');
  });

  it('Polarion has links with roles and titles, and items numbered within a heading', () => {
    const linked = 'refines: EL-3 - Stop, at once, is verified by: EL-4 - Try';
    const { links, documents } = table(
      'ID;Type;Title;Description;Linked Work Items;Outline Number',
      'EL-1;Heading;Scope;;is parent of: EL-2;1',
      'EL-2;Heading;Detail;;has parent: EL-1;1.1',
      'EL-3;Requirement;Stop;It stops.;;1-1',
      'EL-4;Requirement;Try;It tries.;;1-1.1',
      `EL-5;Requirement;Close;It closes.;${linked};1.1-1`,
    );
    expect(links).toEqual({
      'EL-1': ['references-artefact el-2'],
      'EL-2': ['is-part-of el-1'],
      'EL-3': ['is-part-of el-1'],
      'EL-4': ['is-part-of el-3'],
      'EL-5': ['derived-from el-3', 'references-artefact el-4', 'is-part-of el-2'],
    });
    expect(documents['EL-5'].properties['linked-work-items']).toBe(linked);
  });

  it('a tracker has HTML in its cells, and parents by number', () => {
    const { links, documents } = table(
      'Issue key,Issue id,Status,Description,Parent',
      'P-1,10001,Removed,<div>It <b>shall</b> take 10<sup>3</sup>:</div><ul><li>cards</li></ul>,',
      'P-2,10002,Open,<user> logs in as <name>,10001',
    );
    expect(links['P-2']).toEqual(['derived-from p-1']);
    expect(documents['P-1']).toMatchObject({
      body: '## Requirement\n\nIt **shall** take 10<sup>3</sup>:\n\n- cards',
      meta: { 'lifecycle-status': 'retired' },
    });
    expect(documents['P-2'].body).toContain('\\<user> logs in as \\<name>');
  });
});

describe('a workbook', () => {
  const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const relations = (...pairs) =>
    `<Relationships>${pairs.map(([type, target], n) => `<Relationship Id="r${n}" Type="${OFFICE}/${type}" Target="${target}"/>`).join('')}</Relationships>`;

  /** Excel writes `<strike/>` or nothing. LibreOffice spells out `true` and `false`. */
  function workbook(on, off) {
    const run = (text, font) => `<r><rPr>${font}</rPr><t xml:space="preserve">${text}</t></r>`;
    const strings = [];
    const cell = (address, content, style = 0) => {
      if (typeof content === 'number') return `<c r="${address}" s="${style}"><v>${content}</v></c>`;
      const index = strings.push(content.startsWith('<r>') ? content : `<t>${content}</t>`) - 1;
      return `<c r="${address}" s="${style}" t="s"><v>${index}</v></c>`;
    };
    const reworded = run('It stops in ', off) + run('5 ', on) + run('3 s.', off);
    const rows = [
      ['ID', 'Text', 'Chapter', 'Links', 'Effort'].map((name, n) => cell(`${'ABCDE'[n]}1`, name)),
      [cell('A2', 'S-1'), cell('B2', reworded), cell('C2', 'Safety'), cell('E2', 0.0625, 2)],
      [cell('A3', 'S-2', 1), cell('B3', 'It rings.', 1)],
      [cell('A4', 'S-3'), cell('B4', 'It closes.'), cell('D4', 'S-1')],
      [cell('D5', 'S-2')],
    ];
    const merged = ['C2:C5', 'A4:A5', 'B4:B5'].map((range) => `<mergeCell ref="${range}"/>`).join('');
    const parts = {
      'xl/workbook.xml': `<workbook xmlns:r="${OFFICE}"><sheets><sheet name="List" sheetId="1" r:id="r0"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': relations(
        ['worksheet', 'worksheets/sheet1.xml'],
        ['styles', 'styles.xml'],
        ['sharedStrings', 'sharedStrings.xml'],
      ),
      'xl/styles.xml': `<styleSheet><fonts><font>${off}</font><font>${on}</font></fonts><cellXfs><xf numFmtId="0" fontId="0"/><xf numFmtId="0" fontId="1"/><xf numFmtId="20" fontId="0"/></cellXfs></styleSheet>`,
      'xl/sharedStrings.xml': `<sst>${strings.map((string) => `<si>${string}</si>`).join('')}</sst>`,
      'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows.map((cells, n) => `<row r="${n + 1}">${cells.join('')}</row>`).join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`,
      'xl/worksheets/_rels/sheet1.xml.rels': relations(['hyperlink', 'https://example.org/']),
    };
    return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
  }

  it.each([
    ['Excel', '<strike/>', ''],
    ['LibreOffice', '<strike val="true"/>', '<strike val="false"/>'],
  ])('reads as %s shows it: struck-out words, merged cells and times', (_name, on, off) => {
    const { documents, links, said } = imported('list.xlsx', workbook(on, off));
    expect(links).toEqual({ 'S-1': [], 'S-2': [], 'S-3': ['derived-from s-1', 'derived-from s-2'] });
    expect(documents).toMatchObject({
      'S-1': { body: '## Requirement\n\nIt stops in ~~5~~ 3 s.', properties: { chapter: 'Safety', effort: '1:30' } },
      'S-2': { body: '## Requirement\n\n~~It rings.~~' },
      'S-3': { body: '## Requirement\n\nIt closes.', properties: { chapter: 'Safety' } },
    });
    expect(said).toMatch(/struck-out text in 2 rows/);
    expect(said).toMatch(/hyperlink targets/);
  });
});
