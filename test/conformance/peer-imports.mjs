// Imports each set of real documents into a fresh repository, and holds the result to independently made counts.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/run.js', import.meta.url));
const peers = resolve(process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), 'arqix-peers-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const reqif = (name, items, links, nodes, more) => [
  'reqif',
  `reqif/${name}.reqif`,
  { items, links, hierarchy_nodes: nodes, ...more },
];
const SETS = [
  [
    'doorstop',
    'doorstop',
    { items: 43, links: 22, documents: 3, reviewed: 42, suspect_links: 0, requirements: 29, unresolved: 0 },
  ],
  ['openfasttrace', 'openfasttrace', { items: 116, links: 124, requirements: 116, unresolved: 0 }],
  ['openspec', 'openspec', { items: 251, links: 0, specs: 36, scenarios: 706, requirements: 251 }],
  reqif('doors', 3, 0, 3),
  reqif('polarion', 101, 0, 101, { requirements: 58 }),
  reqif('reqif-studio', 137, 14, 138, { unresolved: 0 }),
  reqif('enterprise-architect', 3, 1, 2, { requirements: 3 }),
  reqif('rmf-datatypes', 1, 0, 1),
  reqif('rmf-xhtml', 44, 0, 44),
  reqif('strictdoc', 18, 0, 18),
];

function freshRepository() {
  const cwd = mkdtempSync(join(scratch, 'repo-'));
  const run = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    assert.equal(status, 0, `arqix ${args.join(' ')}\n${stderr}${stdout.slice(0, 3000)}`);
    return stdout;
  };
  run('init');
  return { cwd, run, json: (...args) => JSON.parse(run(...args, '--json')) };
}

for (const [format, path, expected] of SETS) {
  const repo = freshRepository();
  const first = repo.json('import', format, join(peers, path));
  const found = {
    ...first,
    ...first.counts,
    requirements: first.documents.filter(({ kind }) => !/section|page/.test(kind)).length,
    unresolved: first.diagnostics.filter(({ code }) => code === 'IMP-002').length,
  };
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]])), expected, path);
  assert.equal(first.created, first.items, path);
  repo.run('verify');
  const second = repo.json('import', format, join(peers, path));
  assert.deepEqual(
    second.documents,
    first.documents.map((each) => ({ ...each, outcome: 'unchanged' })),
    path,
  );
  assert.ok(!second.diagnostics.some(({ code }) => code === 'IMP-007'), `${path}: an edit that nobody made`);

  const table = repo.run('export', 'csv');
  for (const target of found.requirements > 0 ? ['xlsx', 'reqif'] : []) {
    repo.run('export', target, '--out', `out.${target}`);
    const copy = freshRepository();
    copy.run('import', target, join(repo.cwd, `out.${target}`));
    assert.equal(copy.run('export', 'csv'), table, `${path} through ${target}`);
  }
  console.log(`${path}: ${first.items} items, ${first.links} links`);
}
