import { expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, plainRepo, Repo } from '../support/repo.ts';
import { expectPromisesKept } from './promised.ts';

function fieldsOf(value, path) {
  if (value === null) return [path];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  const step = (key) => (Array.isArray(value) ? '[]' : `.${key}`);
  return [path.trimEnd(), ...Object.entries(value).flatMap(([key, item]) => fieldsOf(item, path + step(key)))];
}

/** Runs commands with `--json`, and notes the exit code and the fields of each. */
function recorder(repo) {
  const lines = [];
  const record = (command, ...args) => {
    const { status, stdout } = repo.run(command, ...args, '--json');
    const output = JSON.parse(stdout);
    expect(output.error, command).toBeUndefined();
    lines.push(`${command}: exit ${status}`, ...fieldsOf(output, `${command} `));
  };
  return { lines, record };
}

// arqix:verifies REQ-CLI-04
it('keeps the JSON of the commands that read', async () => {
  const repo = exampleRepo({ 'lcov.info': 'SF:src/checkout.rs\nDA:1,1\nLF:1\nLH:1\nend_of_record\n' }).commit();
  const { lines, record } = recorder(repo);
  for (const command of [
    ...['config show', 'config validate', 'doc list', 'doc query', 'explain LNT-002', 'verify'],
    ...['trace scan', 'trace coverage', 'trace markers', 'trace matrix', 'trace ratchet', 'trace freshness'],
    ...['report claims', 'report statements', 'report translations', 'report inventory', 'export csv'],
  ])
    record(command);
  for (const command of ['doc read', 'context', 'trace check', 'trace impact', 'trace tree', 'report bundle'])
    record(command, EXAMPLE.id);
  record('doc search', 'coupon');
  record('query', 'SELECT ?id { ?r prop:id ?id }');
  record('policy check', EXAMPLE.code);
  record('report coverage --input lcov.info');
  record('trace review');
  repo.edit(EXAMPLE.requirement, 'SHALL refuse', 'shall decline');
  for (const command of ['lint', 'trace suspect', 'diff']) record(command);
  const failure = JSON.parse(repo.run('doc read NONE --json').stdout);
  await expectPromisesKept('json-reading.txt', [...lines, ...fieldsOf(failure, 'any failure ')]);
});

// arqix:verifies REQ-CLI-04
it('keeps the JSON of the commands that write', async () => {
  const repo = new Repo({ 'terms.txt': 'Thirty days.\n', 'list.csv': 'id,text\nA-1,The cart SHALL add up.\n' });
  const { lines, record } = recorder(repo);
  record('init');
  record('req new --title Pay --statement', 'The checkout SHALL take cards.');
  record('source add terms.txt --uri https://example.org/terms --title Terms');
  record('import csv list.csv');
  record('doc rename REQ-0001 REQ-0002');
  record('doc move REQ-0002 docs/en/requirements/paying/');
  repo.commit();
  for (const command of [
    ...['fmt', 'finalise --all', 'report snapshot', 'report snapshot --check', 'report knowledge', 'assemble build'],
    ...['report graph --out graph.html', 'graph export --out graph.ttl', 'export xlsx --out list.xlsx', 'publish site'],
    ...['work new m --title Pay', 'work move m WP01 --to claimed', 'work board m', 'work board', 'work check m'],
    ...['work accept m', 'work move m WP01 --to approved --force --note ready', 'work merge m --dry-run'],
  ])
    record(command);
  await expectPromisesKept('json-writing.txt', lines);
});

// arqix:verifies REQ-CLI-04
it('keeps the JSON of the loop', async () => {
  const repo = plainRepo().commit();
  const { lines, record } = recorder(repo);
  record('loop init --example');
  repo.commit();
  for (const command of [
    ...['loop check slug', 'loop queue', 'loop run slug', 'loop status last', 'loop show last', 'loop list'],
    ...['loop replay last', 'loop monitor last', 'loop metrics', 'loop apply last', 'loop gate slug'],
  ])
    record(command);
  repo.append('arqix.toml', '# changed\n');
  record('loop scan --base HEAD');
  await expectPromisesKept('json-loop.txt', lines);
});
