import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { simpleMarkdown } from '../../../src/plugins/exchange/readers/reqif/simple-xhtml.js';
import { convertedByLibrary } from '../../../src/plugins/exchange/readers/reqif/xhtml.js';
import { plainRepo } from '../../support/repo.js';
import { codesOf, documentsOf, linksOf } from './support.js';

const refer = (holder, id) => `<${holder}><SOME-REF>${id}</SOME-REF></${holder}>`;
const string = (name, value) =>
  `<ATTRIBUTE-VALUE-STRING THE-VALUE="${value}">${refer('DEFINITION', name)}</ATTRIBUTE-VALUE-STRING>`;
const xhtml = (name, html) =>
  `<ATTRIBUTE-VALUE-XHTML><THE-VALUE>${`<div>${html}</div>`.replace(/<(\/?)/g, '<$1h:')}</THE-VALUE>${refer('DEFINITION', name)}</ATTRIBUTE-VALUE-XHTML>`;
const choice = (id) =>
  `<ATTRIBUTE-VALUE-ENUMERATION>${refer('DEFINITION', 'risk')}${refer('VALUES', id)}</ATTRIBUTE-VALUE-ENUMERATION>`;
const object = (id, ...values) =>
  `<SPEC-OBJECT IDENTIFIER="${id}"><VALUES>${values.join('')}</VALUES>${refer('TYPE', '_type')}</SPEC-OBJECT>`;
const node = (id, children = '') =>
  `<SPEC-HIERARCHY>${refer('OBJECT', id)}<CHILDREN>${children}</CHILDREN></SPEC-HIERARCHY>`;
const relation = (from, to) =>
  `<SPEC-RELATION>${refer('SOURCE', from)}${refer('TARGET', to)}${refer('TYPE', 'Satisfies')}</SPEC-RELATION>`;
const file = (content) =>
  `<?xml version="1.0"?>\n<REQ-IF xmlns:h="http://www.w3.org/1999/xhtml"><CORE-CONTENT><REQ-IF-CONTENT>${content}</REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

const TEXT =
  'At 10<sup>3</sup> Pa it <b>shall</b> <span style="text-decoration: line-through">not</span> stop. <object data="files/plan.ole" type="application/rtf"><object data="files/a b.png" type="image/png">Plan</object></object>';
const SYSTEM = file(`
<DATATYPES><DATATYPE-DEFINITION-ENUMERATION><SPECIFIED-VALUES>
<ENUM-VALUE IDENTIFIER="e1" LONG-NAME="Low"/><ENUM-VALUE IDENTIFIER="e2" LONG-NAME="High"/>
</SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION></DATATYPES>
<SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="_type"><SPEC-ATTRIBUTES>
<ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="risk" LONG-NAME="Risk: &quot;now&quot;"><DEFAULT-VALUE>${choice('e1')}</DEFAULT-VALUE></ATTRIBUTE-DEFINITION-ENUMERATION>
${['ForeignID', 'Text', 'ChapterName', 'Prefix'].map((name) => `<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="${name}" LONG-NAME="ReqIF.${name}"/>`).join('')}
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE></SPEC-TYPES>
<SPEC-OBJECTS>${object('_stop', string('ForeignID', 2), xhtml('Text', TEXT), choice('e2'))}
${object('_safety', string('ForeignID', 1), xhtml('ChapterName', '<b>Safety</b>'))}</SPEC-OBJECTS>
<SPECIFICATIONS><SPECIFICATION IDENTIFIER="_s" LONG-NAME="System"><VALUES>${string('Prefix', 'SYS-')}</VALUES>
<CHILDREN>${node('_safety', node('_stop') + node('_lost'))}</CHILDREN></SPECIFICATION></SPECIFICATIONS>`);
const SOFTWARE = file(`<SPEC-OBJECTS>${object('_poll', string('Wording', 'It polls the sensor.'))}</SPEC-OBJECTS>
<SPEC-RELATIONS>${relation('_poll', '_stop')}${relation('_poll', '_gone')}${relation('_gone', '_poll')}</SPEC-RELATIONS>`);

const archive = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const delivery = (picture) =>
  archive({
    'sys/a.reqif': SYSTEM,
    'b.reqif': SOFTWARE,
    'sys/files/a b.png': picture,
    'sys/files/plan.ole': 'ole',
    'spare.pdf': '',
    '__MACOSX/._b.reqif': '\0',
  });

// arqix:verifies REQ-EXCHANGE-01, REQ-EXCHANGE-02
describe('a ReqIFz archive', () => {
  it('carries over ids, text, outline, relations, attributes and attachments', () => {
    const repo = plainRepo({ 'pump.reqifz': delivery('png') });
    const result = repo.json('import reqif pump.reqifz');
    expect(result).toMatchObject({ status: 0, items: 3, links: 3, created: 3 });
    const messages = result.diagnostics.map(({ message }) => message).join('\n');
    for (const named of ['from `_gone`', 'to `_gone`', '_lost', 'specification: _poll', 'spare.pdf'])
      expect(messages).toContain(named);

    const documents = documentsOf(repo);
    expect(documents['SYS-2'].body).toBe(
      '## Requirement\n\nAt 10<sup>3</sup> Pa it **shall** ~~not~~ stop. ![Plan](<files/a b.png>) [plan.ole](files/plan.ole)',
    );
    expect(documents['SYS-2'].properties).toEqual({
      specification: 'System',
      level: '1.1',
      type: '_type',
      'Risk: "now"': 'High',
    });
    expect(documents['SYS-1']).toMatchObject({
      title: 'Safety',
      rdf: { type: ['arqix:classes/unit'] },
      properties: { 'Risk: "now"': 'Low' },
    });
    expect(linksOf(documents['SYS-2'])).toEqual(['is-part-of sys-1']);
    expect(linksOf(documents._poll)).toEqual(['derived-from sys-2']);
    expect(documents._poll.body).toContain('It polls the sensor.');
    expect(documents['page-system'].body).toMatch(/^- 1 \[SYS-1\]\(SYS-1-safety.md\) Safety\n {2}- 1.1 \[SYS-2\]/m);
    expect(repo.read('docs/en/imported/pump/sys/files/a b.png')).toBe('png');
    expect(repo.run('verify').status).toBe(0);
    expect(repo.codes('lint run')).toEqual([]);
    expect(repo.json('import reqif pump.reqifz')).toMatchObject({ unchanged: 3, attachments: [] });
  });

  it('updates an attachment, unless it was edited here', () => {
    const [repo, picture] = [plainRepo({ 'pump.reqifz': delivery('one') }), 'docs/en/imported/pump/sys/files/a b.png'];
    repo.must('import reqif pump.reqifz');
    repo.write('pump.reqifz', delivery('two')).must('import reqif pump.reqifz');
    expect(repo.read(picture)).toBe('two');
    expect(
      codesOf(repo.write(picture, 'mine').write('pump.reqifz', delivery('three')).json('import reqif pump.reqifz')),
    ).toContain('IMP-001');
    expect(repo.read(picture)).toBe('mine');
  });
});

/** An archive whose directory states another size for its one entry. */
function claiming(size) {
  const bytes = Buffer.from(archive({ 'a.reqif': SYSTEM }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

// arqix:verifies REQ-EXCHANGE-05
it('refuses broken and hostile files, and writes nothing', () => {
  const repo = plainRepo();
  const faults = [
    [SYSTEM.slice(0, -200), /in:\d+:\d+: .*cut off/],
    [SYSTEM.replace('\n', '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]>'), /entity/],
    [file('<a>'.repeat(300)), /more than 200 deep/],
    ['<html/>', /not `REQ-IF`/],
    [SYSTEM.replace('THE-VALUE="2"', 'THE-VALUE="../../x"'), /is a path/],
    [archive({ 'a.reqif': SYSTEM, '../x.png': '' }), /`..\/x.png` leads outside/],
    [claiming(2 ** 30), /limit of 256 MiB/],
    [claiming(10), /damaged/],
  ];
  for (const [content, message] of faults) {
    expect(repo.write('in', content).run('import reqif in')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  }
  expect(repo.exists('docs/en/imported')).toBe(false);
});

it('converts simple XHTML to the same bytes as the library', () => {
  const pieces = ['pump', 'pump', 'Größe', '12', ' ', ' ', '\n ', 'w', 's', '\u00a0', ...'.,:/-+=#!()*_"'];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
  const words = fc.oneof(text, fc.constantFrom('pump', 'a b', ' and ', ' '));
  const element = (names, children) =>
    fc.record({ name: fc.constantFrom(...names), attributes: fc.constant({}), children });
  const inline = fc.oneof(words, element(['b', 'i', 'em'], fc.tuple(words)), element(['br'], fc.constant([])));
  const some = (node) => fc.array(node, { maxLength: 3 });
  const list = element(['ul', 'ol'], some(fc.oneof(fc.constant('\n'), element(['li'], some(inline)))));
  const block = fc.oneof(inline, list, element(['p', 'div'], some(inline)));
  const values = fc.sample(element(['THE-VALUE'], some(fc.oneof(block, element(['div'], some(block))))), {
    seed: 1,
    numRuns: 20_000,
  });
  const simple = values.filter((value) => simpleMarkdown(value));
  expect(simple.length).toBeGreaterThan(500);
  for (const value of simple) expect(simpleMarkdown(value), JSON.stringify(value)).toBe(convertedByLibrary(value));
});

it('keeps what styles and table cells mean, and takes the frame of a table for no requirement', () => {
  const texts = {
    'm<span style="vertical-align: super">2</span> of <span style="font-weight:bold">steel</span>':
      'm<sup>2</sup> of **steel**',
    '<p style="text-decoration: LINE-THROUGH">Old</p><p>New</p>': '~~Old~~\n\nNew',
    '<ul style="text-decoration: line-through"><li>One</li></ul>': '- ~~One~~',
    '<table><tr><th><p>a</p><p>b</p></th><th><ul><li>x</li><li>y</li></ul></th></tr></table>':
      '| a<br>b | x<br>y |\n| - | - |',
  };
  const objects = Object.keys(texts).map((html, n) => object(`_${n}`, xhtml('ReqIF.Text', html)));
  const outline = `<SPECIFICATION IDENTIFIER="_s"><CHILDREN>${node('_row', node('_0'))}</CHILDREN></SPECIFICATION>`;
  const repo = plainRepo({
    'a.reqif': file(
      `<SPEC-OBJECTS>${objects.join('')}${object('_row')}</SPEC-OBJECTS><SPECIFICATIONS>${outline}</SPECIFICATIONS>`,
    ),
  });
  repo.must('import reqif a.reqif');
  const documents = documentsOf(repo);
  expect(objects.map((_, n) => documents[`_${n}`].body.replace('## Requirement\n\n', ''))).toEqual(
    Object.values(texts),
  );
  expect(documents._row.rdf.type).toEqual(['arqix:classes/unit']);
});
