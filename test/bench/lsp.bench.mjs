// How soon findings follow an edit at 10,000 requirements, and whether memory stays level over 1,000 edits.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Editor } from '../plugins/serve/editor.mjs';
import { env, floorOf, median, row, syntheticRepository } from './tools.mjs';

const EDITS_IN_A_ROUND = 10;
const ROUNDS = 100;
const PROBE = "process.on('SIGUSR2', () => { gc(); console.error(process.memoryUsage().heapUsed); });";

const root = syntheticRepository(10_000);
const floor = floorOf(root);
const fileIn = (folder, name) => `${folder}/${readdirSync(join(root, folder)).find((file) => file.startsWith(name))}`;
const file = fileIn('docs/en/architecture/req', 'REQ-');
const story = fileIn('docs/en/architecture/stories', `US-${/REQ-(\d\d-\d\d-\d\d)/.exec(file)[1]}`);
const text = readFileSync(join(root, file), 'utf8');
const unlinked = text.replace('iri: arqix:requirements/', '$&x');
const editor = new Editor(root, { env, nodeArguments: ['--expose-gc', '--import', `data:text/javascript,${PROBE}`] });
await (await editor.start()).type(file);

const [own, elsewhere] = [[], []];
const since = (start) => (performance.now() - start) / 1000;
const has = (findings, rule) => findings.some(({ code }) => code.startsWith(rule));

/** Every other edit breaks the sentence. Every other round also takes the story's link away, and waits to see that. */
async function round(number) {
  const unlinks = number % 2 === 0;
  const linked = unlinks ? unlinked : text;
  for (let edit = 0; edit < EDITS_IN_A_ROUND; edit++) {
    const breaks = edit % 2 === 0;
    const start = performance.now();
    const found = await editor.type(file, `${breaks ? linked.replace('SHALL', 'will') : linked}\n### Edit ${edit}\n`);
    own.push(since(start));
    if (has(found, 'EARS') !== breaks) throw new Error(`round ${number}, edit ${edit} has the wrong findings`);
    if (edit > 0) continue;
    await editor.diagnostics(story, (findings) => has(findings, 'ONT-003') === unlinks);
    elsewhere.push(since(start));
  }
}

/**
 * At rest, with unsaved text. A full check that is under way holds a second model beside the last one, so each reading
 * waits for the finding in another file that ends one.
 */
async function liveMegabytes() {
  for (const unlinks of [true, false]) {
    await editor.type(file, `${unlinks ? unlinked : text}\n### At rest\n`);
    await editor.diagnostics(story, (findings) => has(findings, 'ONT-003') === unlinks);
  }
  editor.server.kill('SIGUSR2');
  return Number(await once(editor.server.stderr, 'data')) / 2 ** 20;
}

for (let number = -4; number < 0; number++) await round(number);
const before = await liveMegabytes();
own.length = elsewhere.length = 0;
for (let number = 0; number < ROUNDS; number++) await round(number);
const after = await liveMegabytes();
await editor.quit();

const note = (seconds) => `${median(seconds).toFixed(3)} s; floor ${floor.toFixed(3)} s`;
row('findings in the edited file, 10,000 requirements', median(own) / floor, 'floors', 1, note(own));
row('findings that the edit causes in other files', median(elsewhere) / floor, 'floors', undefined, note(elsewhere));
row(
  `growth of the live heap over ${own.length} edits`,
  (after / before - 1) * 100,
  '%',
  5,
  `${before.toFixed(1)} MB to ${after.toFixed(1)} MB`,
);
