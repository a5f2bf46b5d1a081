// Importing a large ReqIF file, against the XML library's bare parse of it.
import { execFileSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { BIN, freshFolder, row, timeNode } from './tools.mjs';

const OBJECTS = 5000;
const CHAPTER = 25;
const WORDS = 'pump valve sensor pressure limit operator alarm within seconds report close open measured flow'.split(
  ' ',
);
const STAMP = 'LAST-CHANGE="2026-01-01T00:00:00Z"';
const FIELDS = ['Status', 'Priority', 'Release', 'Owner', 'Verification', 'Component'];

const words = (seed, length) => Array.from({ length }, (_, at) => WORDS[(seed * 7 + at * at) % WORDS.length]).join(' ');
const refer = (holder, kind, id) => `<${holder}>\n<${kind}-REF>${id}</${kind}-REF>\n</${holder}>\n`;
const defined = (kind, name) => refer('DEFINITION', `ATTRIBUTE-DEFINITION-${kind}`, `attribute-${name}`);
const string = (name, value) =>
  `<ATTRIBUTE-VALUE-STRING THE-VALUE="${value}">\n${defined('STRING', name)}</ATTRIBUTE-VALUE-STRING>\n`;
const xhtml = (name, content) =>
  `<ATTRIBUTE-VALUE-XHTML>\n${defined('XHTML', name)}<THE-VALUE>${`<div>${content}</div>`.replace(/<(\/?)/g, '<$1xhtml:')}</THE-VALUE>\n</ATTRIBUTE-VALUE-XHTML>\n`;
const each = (length, make) => Array.from({ length }, (_, index) => make(index)).join('');

/** Every text has paragraphs, emphasis and a list, so none takes a short cut past the conversion to Markdown. */
function object(n) {
  const text = `<p>The system <b>shall</b> ${words(n, 70)}.</p><ul>${each(3, (at) => `<li>${words(n + at, 15)}</li>`)}</ul><p>${words(n + 5, 135)}.</p>`;
  const values = [
    string('ReqIF.ForeignID', `SYS-${n}`),
    xhtml('ReqIF.Name', words(n, 5)),
    xhtml('ReqIF.Text', text),
    ...FIELDS.map((name, at) => string(name, words(n + at, 2))),
  ];
  return `<SPEC-OBJECT IDENTIFIER="object-${n}" ${STAMP}>\n${refer('TYPE', 'SPEC-OBJECT-TYPE', 'type')}<VALUES>\n${values.join('')}</VALUES>\n</SPEC-OBJECT>\n`;
}

const definition = (kind) => (name) =>
  `<ATTRIBUTE-DEFINITION-${kind} IDENTIFIER="attribute-${name}" LONG-NAME="${name}" ${STAMP}/>`;
const relation = (n) =>
  `<SPEC-RELATION IDENTIFIER="relation-${n}" ${STAMP}>${refer('TYPE', 'SPEC-RELATION-TYPE', 'refines')}${refer('SOURCE', 'SPEC-OBJECT', `object-${2 * n + 1}`)}${refer('TARGET', 'SPEC-OBJECT', `object-${n}`)}</SPEC-RELATION>\n`;
const node = (n, children = '') =>
  `<SPEC-HIERARCHY IDENTIFIER="node-${n}" ${STAMP}>${refer('OBJECT', 'SPEC-OBJECT', `object-${n}`)}${children}</SPEC-HIERARCHY>\n`;
const chapter = (n) =>
  node(n * CHAPTER, `<CHILDREN>${each(CHAPTER - 1, (at) => node(n * CHAPTER + at + 1))}</CHILDREN>`);

const file = join(freshFolder(), 'large.reqif');
writeFileSync(
  file,
  `<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="type" LONG-NAME="Requirement" ${STAMP}><SPEC-ATTRIBUTES>
${['ReqIF.ForeignID', ...FIELDS].map(definition('STRING')).join('')}${['ReqIF.Name', 'ReqIF.Text'].map(definition('XHTML')).join('')}
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE><SPEC-RELATION-TYPE IDENTIFIER="refines" ${STAMP}/></SPEC-TYPES>
<SPEC-OBJECTS>${each(OBJECTS, object)}</SPEC-OBJECTS>
<SPEC-RELATIONS>${each(OBJECTS / 2, relation)}</SPEC-RELATIONS>
<SPECIFICATIONS><SPECIFICATION IDENTIFIER="all" ${STAMP}><CHILDREN>${each(OBJECTS / CHAPTER, chapter)}</CHILDREN></SPECIFICATION></SPECIFICATIONS>
</REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`,
);

const saxes = createRequire(import.meta.url).resolve('saxes');
const bareParse =
  'new (require(process.argv[1]).SaxesParser)().write(fs.readFileSync(process.argv[2], "utf8")).close()';
const bare = timeNode(['-e', bareParse, saxes, file]).seconds;

const cwd = freshFolder();
execFileSync(process.execPath, [BIN, 'init'], { cwd });
const before = () => rmSync(join(cwd, 'docs/en/imported'), { recursive: true, force: true });
const first = timeNode([BIN, 'import', 'reqif', file], { cwd, runs: 3, before });
const again = timeNode([BIN, 'import', 'reqif', file], { cwd, runs: 1 });

const work = `import reqif, ${OBJECTS} objects, ${(statSync(file).size / 1e6).toFixed(0)} MB`;
row(work, first.seconds / bare, 'bare parses', 15, `${first.seconds.toFixed(1)} s; saxes alone ${bare.toFixed(2)} s`);
row(`${work}: peak memory`, first.megabytes, 'MB', 1000);
row(`${work}: unchanged`, again.seconds / bare, 'bare parses', undefined, `${again.seconds.toFixed(1)} s`);
