import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeCorpus } from '../bench/corpus.mjs';
import { EXAMPLE, exampleRepo, PROJECT, Repo } from '../support/repo.ts';

function uncached(repo, line) {
  repo.env.ARQIX_NO_CACHE = '1';
  const result = repo.run(line);
  delete repo.env.ARQIX_NO_CACHE;
  return result;
}

/** A copy of arqix that draws other facts from the same bytes. */
function otherVersion(text, replacement) {
  const copy = new Repo();
  for (const part of ['bin', 'dist', 'templates', 'package.json'])
    cpSync(join(PROJECT, part), copy.path(part), { recursive: true });
  symlinkSync(join(PROJECT, 'node_modules'), copy.path('node_modules'), 'junction');
  for (const name of readdirSync(copy.path('dist')).filter((file) => file.endsWith('.js')))
    copy.write(`dist/${name}`, copy.read(`dist/${name}`).replaceAll(text, replacement));
  return copy.write('dist/build-id', 'another').path('bin/run.js');
}

const shards = (repo) =>
  readdirSync(repo.path('.arqix/cache'))
    .filter((name) => name.startsWith('facts'))
    .map((name) => `.arqix/cache/${name}`);

// arqix:verifies REQ-CORPUS-04
describe('the cache', () => {
  it('prints the bytes of an uncached run after any edits, renames and changes of configuration, plugin or version', () => {
    const swap = (repo, file, one, other) =>
      repo.write(
        file,
        repo.read(file).replace(new RegExp(`${one}|${other}`), (found) => (found === one ? other : one)),
      );
    const toggle = (repo, text) => {
      const config = repo.read('arqix.toml');
      repo.write(
        'arqix.toml',
        config.includes(text) ? config.replace(text, '') : text.startsWith('[') ? config + text : text + config,
      );
    };
    const other = otherVersion('is never closed', 'is left open');
    const CHANGES = {
      'edit within one tick, at equal size and time': (repo) => {
        const { atime, mtime } = statSync(repo.path(EXAMPLE.requirement));
        swap(repo, EXAMPLE.requirement, 'SHALL', 'shall');
        utimesSync(repo.path(EXAMPLE.requirement), atime, mtime);
      },
      'edit a marker': (repo) => swap(repo, EXAMPLE.test, 'verifies', 'verifier'),
      'trade two files': (repo) =>
        repo.writeAll({
          [EXAMPLE.persona]: repo.read(EXAMPLE.workflow),
          [EXAMPLE.workflow]: repo.read(EXAMPLE.persona),
        }),
      'rename into another language': (repo) => {
        const [from, to] = repo.exists('a.lua') ? ['a.lua', 'a.py'] : ['a.py', 'a.lua'];
        repo.write(to, repo.read(from)).remove(from);
      },
      'declare a language': (repo) => toggle(repo, '[languages.lua]\nextensions = ["lua"]\nline-comment = "--"\n'),
      'skip a folder': (repo) => toggle(repo, 'skip-dirs = ["sources"]\n'),
      'run another version': (repo) => {
        repo.append('docs/open.md', 'more: text\n');
        const { stdout } = spawnSync(process.execPath, [other, 'lint'], { cwd: repo.root, env: repo.env });
        expect(String(stdout)).toContain('is left open');
      },
      'load a plugin': (repo) => toggle(repo, 'plugins = ["./plugin.mjs"]\n'),
    };
    const plugin =
      "export default { name: 'local', kinds: [{ name: 'note', dir: 'notes', class: 'note', namespace: 'notes', naming: 'free', idPrefix: 'N-' }] };\n";
    const property = fc.property(
      fc.shuffledSubarray(Object.keys(CHANGES), { minLength: Object.keys(CHANGES).length }),
      (names) => {
        const repo = exampleRepo({
          'a.lua': '-- arqix:verifies REQ-01-01-01-09\ncheck()\n',
          'plugin.mjs': plugin,
          'notes/a.md': 'Bare.\n',
          'docs/open.md': '---\nid: OPEN\n',
        });
        repo.keepsItsPlugins = true;
        repo.run('lint');
        for (const name of [...names, ...names.slice(0, 2)]) {
          CHANGES[name](repo);
          expect(repo.run('lint --json')).toEqual(uncached(repo, 'lint --json'));
        }
      },
    );
    fc.assert(property, { seed: 3, numRuns: 2, endOnFailure: true });
  });

  it('is ignored by git, and survives damage', () => {
    const repo = exampleRepo().commit();
    const clean = repo.run('doc list');
    expect(repo.git('status', '--porcelain')).toBe('');
    for (const shard of shards(repo))
      repo.write(shard, readFileSync(repo.path(shard), 'utf8').replaceAll('Shopper', 'Forgery'));
    expect(repo.run('doc list')).toEqual(clean);
    for (const shard of shards(repo)) repo.write(shard, '\0garbage');
    expect(repo.run('doc list')).toEqual(clean);
    expect(repo.remove('.arqix/cache').write('.arqix/cache', 'a file in the way').run('doc list')).toEqual(clean);
  });

  it('trusts no cache that came from another checkout', () => {
    const [source, copy] = [exampleRepo(), exampleRepo()];
    source.must('lint');
    cpSync(source.path('.arqix'), copy.path('.arqix'), { recursive: true });
    copy.must('lint');
    for (const shard of shards(source)) expect(copy.read(shard).slice(0, 40)).not.toBe(source.read(shard).slice(0, 40));
  });

  // arqix:verifies REQ-CORPUS-22
  it('is restored from a folder outside the checkout, and never from one inside', () => {
    const [first, clone, store] = [exampleRepo(), exampleRepo(), new Repo()];
    first.env.ARQIX_CACHE_DIR = clone.env.ARQIX_CACHE_DIR = store.path('cache');
    const passes = () => statSync(store.path('cache/passes')).ino;
    const [expected, kept] = [first.run('verify'), passes()];
    expect(clone.run('verify')).toEqual(expected);
    expect(passes()).toBe(kept);
    expect(clone.exists('.arqix/cache')).toBe(false);
    expect(clone.edit(EXAMPLE.requirement, 'us-01-01-01', 'us-01-01-77').run('verify').status).toBe(1);

    first.env.ARQIX_CACHE_DIR = 'inside';
    expect(first.run('verify').stderr).toContain('ARQIX_CACHE_DIR is not used');
    expect(first.exists('inside')).toBe(false);
  });

  it('gives the same result from worker threads', () => {
    const repo = new Repo();
    writeCorpus(repo.root, 1500);
    const cold = repo.run('trace coverage --json');
    expect(JSON.parse(cold.stdout).summary.functional).toEqual({
      verified: 1200,
      planned: 0,
      uncovered: 300,
      total: 1500,
    });
    expect(repo.run('trace coverage --json')).toEqual(cold);
  });
});
