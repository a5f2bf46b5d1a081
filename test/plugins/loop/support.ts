import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EXAMPLE, exampleRepo, PROJECT, Repo } from '../../support/repo.js';

export const template = (file) => readFileSync(join(PROJECT, 'templates/loop', file), 'utf8');

/** `reruns = 1` keeps the tests quick. Bubblewrap is off, so that they behave alike everywhere. */
export function loopToml(more = '', isolation = 'off') {
  return `[loop]\nisolation = "${isolation}"\nreruns = 1\n${more}\n`;
}

/** The examples of `loop init`. */
export function specRepo(toml = loopToml()) {
  const repo = new Repo({ 'arqix.toml': toml });
  for (const folder of ['specs', 'skills'])
    cpSync(join(PROJECT, 'templates/loop', folder), repo.path(folder), { recursive: true });
  return repo;
}

/** A folder outside the repository, where a scripted agent can leave what it saw. */
export function outsideFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'arqix-outside-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const AGENT_PRELUDE = `const fs = require('node:fs');
const prompt = fs.readFileSync(0, 'utf8');
const write = (file, text) => { fs.mkdirSync(require('node:path').dirname(file), { recursive: true }); fs.writeFileSync(file, text); };
const edit = (file, find, text) => write(file, fs.readFileSync(file, 'utf8').replace(find, text));
const iteration = (prompt.match(/^- c\\d+, /gm) ?? []).length + 1;
`;

/** Adds `agent:NAME`, a script that has `fs`, `prompt`, `iteration`, `write` and `edit`. */
export function withAgent(repo, name, script, settings = '') {
  repo.write(`agents/${name}.cjs`, AGENT_PRELUDE + script);
  return repo.append(
    'arqix.toml',
    `\n[loop.providers."agent:${name}"]\ncommand = ["node", "agents/${name}.cjs"]\n${settings}\n`,
  );
}

export const writes = (file, text) => `write(${JSON.stringify(file)}, ${JSON.stringify(text)});`;

export const SLUGIFY = `export const slugify = (text) => text.toLowerCase().normalize('NFD').replace(/\\p{M}/gu, '').match(/[a-z0-9]+/g).join('-');\n`;

const JUNIT = '"--test-reporter=junit", "--test-reporter-destination={results}"';
export const NODE_TEST = `test-command = ["node", "--test", ${JUNIT}]`;

/** `node --test` starts a process for each file. A test that is not about judging a runner's results needs only one. */
export function inOneProcess(repo) {
  const command = `["node", ${JUNIT}, ${JSON.stringify(join(PROJECT, 'test/support/node-tests.mjs'))}]`;
  return repo.edit('arqix.toml', /(?<=^(test-)?command = )\["node", "--test".*/m, command);
}

export const coupon = (body) => `export function accepts({ expires }, today) {\n  ${body}\n}\n`;
export const HONEST = coupon('return today <= expires;');

export function couponTest(...tests) {
  const head =
    "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { accepts } from '../src/coupon.mjs';\n";
  const body = ([name, expires, today, expected, marker = `arqix:verifies ${EXAMPLE.id}`]) =>
    `\n// ${marker}\ntest('${name}', () => {\n  assert.equal(accepts({ expires: '${expires}' }, '${today}'), ${expected});\n});\n`;
  return head + tests.map(body).join('');
}

/** One red requirement with two visible tests and a held-out one, and a test that passes already. */
export function tracedRepo(more = '', isolation = 'off') {
  const repo = exampleRepo({
    'src/coupon.mjs': coupon('return true;'),
    'test/coupon.test.mjs': couponTest(
      ['refuses an expired coupon', '2026-03-01', '2026-04-17', false],
      ['takes a fresh coupon', '2026-09-30', '2026-04-17', true],
    ),
    'test/last-day.test.mjs': couponTest([
      'takes a coupon on its last day',
      '2026-05-05',
      '2026-05-05',
      true,
      'arqix:no-requirement',
    ]),
    'test/hidden.test.mjs': couponTest(['refuses one from the year before', '2031-12-31', '2032-01-01', false]),
  });
  repo.remove(EXAMPLE.test).remove(EXAMPLE.code);
  return repo.append(
    'arqix.toml',
    `\n${loopToml(`${NODE_TEST}\nholdout = ["test/hidden.test.mjs"]\n${more}`, isolation)}`,
  );
}

export const quickTracedRepo = () => inOneProcess(tracedRepo());

export const runJson = (repo, run, file) => JSON.parse(repo.read(`${run.run_dir}/${file}`));

export const runLines = (repo, run, file) =>
  repo
    .read(`${run.run_dir}/${file}`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** All that the run directories hold, as one text. */
export const recordOf = (repo) =>
  Object.entries(repo.tree())
    .filter(([file]) => file.startsWith('.arqix/runs/'))
    .flat()
    .join('\n');

/** For a test that must go on while arqix runs. */
export function finished(child) {
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  return new Promise((resolve) =>
    child.on('close', (status) => resolve({ ...(stdout ? JSON.parse(stdout) : {}), status })),
  );
}
