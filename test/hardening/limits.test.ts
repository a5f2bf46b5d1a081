import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BIN, EXAMPLE, exampleRepo, Repo } from '../support/repo.ts';

const { requirement } = EXAMPLE;
const HEAP_CAP = '--max-old-space-size=128';
/** A file's bytes lie outside the heap, where the cap does not see them. */
const TELL_PEAK = `--import=data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

const inFrontmatter = (yaml) => (repo) => repo.edit(requirement, 'properties:\n', `${yaml}\nproperties:\n`);
const inBody = (text) => (repo) => repo.append(requirement, `\n${text}\n`);
const numbered = (length, make) => Array.from({ length }, (_, n) => make(n));

// arqix:verifies REQ-CORPUS-02
describe('past a limit, under a small heap', () => {
  it.each([
    ['a file of a gigabyte', 'verify', /larger than 8 MiB/, (repo) => truncateSync(repo.path(requirement), 2 ** 30)],
    [
      'aliases that double forty times',
      'verify',
      /more than 10000 values/,
      inFrontmatter(['a0: &a0 x', ...numbered(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join('\n')),
    ],
    [
      'aliases of one long text',
      'verify',
      /more than 1000000 characters/,
      inFrontmatter(`a: &a ${'x'.repeat(500_000)}\nb: [${'*a,'.repeat(5000)}]`),
    ],
    ['deep YAML', 'verify', /DOC-003.*nesting/, inFrontmatter(`a:\n  ${'['.repeat(100_000)}`)],
    ['deep quotes', 'assemble build', /nest more than 100/, inBody(`${'> '.repeat(100_000)}x`)],
    ['deep emphasis', 'publish site', /nest more than 100/, inBody(`${'*a '.repeat(9000)}b${' a*'.repeat(9000)}`)],
    [
      'deep images',
      `doc move ${EXAMPLE.id} docs/moved.md`,
      /nest more than 100/,
      inBody(`${'!['.repeat(9000)}a${'](b.png)'.repeat(9000)}`),
    ],
    [
      'includes that double forty times',
      'assemble build',
      /more than 10000 includes/,
      (repo) => {
        for (const n of numbered(40, Number))
          repo.write(`docs/${n}.md`, `<!-- arqix:include ${n + 1}.md -->\n`.repeat(2));
        repo.write('docs/40.md', 'x\n');
      },
    ],
    [
      'a pattern that backtracks',
      'lint',
      /more than 2 seconds/,
      (repo) => repo.edit('arqix.toml', /\^SRC.*\$/, '^(S+)+x').edit(EXAMPLE.source, 'SRC-', 'S'.repeat(50)),
    ],
  ])('%s is refused by name', (_name, line, reason, spoil) => {
    const repo = exampleRepo();
    spoil(repo);
    repo.env.NODE_OPTIONS = `${HEAP_CAP} ${TELL_PEAK}`;
    const { status, stdout, stderr } = repo.run(line);
    expect([1, 2]).toContain(status);
    expect(stdout + stderr).toMatch(reason);
    expect(Number(/peak (\d+)/.exec(stderr)[1]) / 1024).toBeLessThan(512);
  });
});

it('takes a long paragraph with many marks that do not nest', () => {
  const repo = exampleRepo({ 'docs/long.md': `${'*a* snake_case [b](long.md) [0, 1) '.repeat(300).trim()}\n` });
  expect(repo.json('lint')).toMatchObject({ status: 0, diagnostics: [] });
});

it('follows a chain of links that is longer than the stack is deep', () => {
  const length = 1500;
  const link = (name, n) => `{predicate: arqix:properties/${name}, object: [arqix:requirements/r-${n + 1}]}`;
  const document = (n) =>
    `---\nid: R-${n}\niri: arqix:requirements/r-${n}\nrdf: {type: [arqix:classes/constraint]}\n` +
    `triples: [${n < length - 1 ? [link('derived-from', n), link('is-part-of', n)] : ''}]\n` +
    '---\n\n## Requirement\n\nThe pump SHALL stop.\n';
  const repo = new Repo(Object.fromEntries(numbered(length, (n) => [`docs/${n}.md`, document(n)])));
  const run = (line) => {
    const { status, stdout, stderr } = runOnSmallStack(repo, line);
    expect([line, status, stderr]).toEqual([line, 0, '']);
    return stdout;
  };
  run('lint run');
  expect(JSON.parse(run('trace impact R-0 --json')).up).toHaveLength(length - 1);
  expect(run('trace tree R-0')).toContain('R-100 [uncovered] (derived-from, continues)');
  repo.commit();
  run('export reqif --out chain.reqif');
  expect(new Repo().json('import reqif --dry-run', repo.path('chain.reqif'))).toMatchObject({
    status: 0,
    items: length,
    links: 2 * (length - 1),
  });
});

it('names the page whose HTML nests too deeply for the site', () => {
  const repo = new Repo({ 'docs/deep.md': `${'<div>'.repeat(3000)}</div>\n` });
  expect(runOnSmallStack(repo, 'publish site')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^docs\/deep\.md.*nests too deeply/),
  });
});

/** With a fifth of the usual stack, a short chain shows what a long one would. */
function runOnSmallStack(repo, line) {
  const options = { cwd: repo.root, env: repo.env, encoding: 'utf8' };
  return spawnSync(process.execPath, ['--stack-size=200', BIN, ...line.split(' ')], options);
}
