import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, PROJECT, Repo } from '../../support/repo.js';
import { HONEST, quickTracedRepo } from '../loop/support.js';
import { guideFiles } from './guide.mjs';

const naming = (repo, plugin) => repo.write('arqix.toml', `plugins = ["${plugin}"]\n${repo.read('arqix.toml')}`);

/** Packs the guide's plugin, and installs it beside arqix. */
function withGuidePlugin(repo) {
  const source = new Repo(guideFiles());
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--offline', '--silent', '--cache', source.path('.npm')], {
      cwd,
      env: repo.env,
      encoding: 'utf8',
    });
  const tarball = source.path(npm(source.root, 'pack').trim());
  repo.write('package.json', '{"private": true}').write('.gitignore', 'node_modules\n');
  npm(repo.root, 'install', '--legacy-peer-deps', tarball);
  symlinkSync(PROJECT, repo.path('node_modules/arqix'), 'junction');
  return naming(repo, 'arqix-plugin-priorities');
}

// arqix:verifies REQ-SERVE-03
describe('plugins', () => {
  it("runs each part of the guide's plugin, packed and installed", () => {
    const repo = withGuidePlugin(exampleRepo());
    const node = (...args) => execFileSync(process.execPath, args, { cwd: repo.root, env: repo.env, encoding: 'utf8' });
    expect(node('--test-reporter=tap', 'node_modules/arqix-plugin-priorities/rule.test.js')).toContain('# pass 1');
    expect(JSON.parse(repo.runIn('docs', '--json priority list high').stdout).ids).toEqual([EXAMPLE.id]);
    expect(repo.must('--help')).toContain('Work with priorities');
    repo.must('report snapshot');
    expect(repo.read('docs/en/reports/priorities.txt')).toBe(`${EXAMPLE.id} high\n`);
    expect(repo.remove(EXAMPLE.test).codes('verify')).toContain('PRI-002');

    repo.edit(EXAMPLE.requirement, 'priority: high', 'size: small');
    expect(repo.json('lint').diagnostics).toContainEqual(
      expect.objectContaining({ code: 'PRI-001', file: EXAMPLE.requirement }),
    );
    const script = `import { lint, loadCorpus } from 'arqix';
      for (const plugins of [true, false]) console.log((await lint(await loadCorpus('docs', { plugins }))).some(({ code }) => code === 'PRI-001'));`;
    expect(node('--input-type=module', '-e', script)).toBe('true\nfalse\n');
  });

  it("lets the guide's provider serve the loop", () => {
    const generator = `import { writeFileSync } from 'node:fs';\nwriteFileSync('src/coupon.mjs', ${JSON.stringify(HONEST)});\n`;
    const repo = withGuidePlugin(quickTracedRepo()).write('tools/generate.mjs', generator).commit();
    repo.must(`loop run ${EXAMPLE.id} --provider priorities:generator --apply`);
    expect(repo.read('src/coupon.mjs')).toBe(HONEST);
  });

  it('lets a command write all files or none, inside the repository, or only say what it would', () => {
    const plugin = `export default ({ defineCommand, Flags, writeFiles }) => ({ name: 'low', commands: { lower: async () => ({
      default: defineCommand({ summary: '', examples: [], flags: { 'dry-run': Flags.boolean(), also: Flags.string({ default: 'new.txt' }) },
        run: async (context) => ({ data: { files: await writeFiles(context, ({ requirements: [{ file }], read }) => [
          { file, before: read(file), after: read(file).replace('priority: high', 'priority: low') },
          { file: context.flags.also, after: 'new' },
        ]) } }) }) }) } });`;
    const repo = naming(exampleRepo({ 'low.mjs': plugin }), './low.mjs');
    repo.keepsItsPlugins = true;
    const before = repo.tree();
    expect(repo.json('lower --dry-run').files).toEqual([EXAMPLE.requirement, 'new.txt']);
    for (const also of ['../outside.txt', EXAMPLE.code, `./${EXAMPLE.requirement}`])
      expect(repo.run('lower --also', also).status).toBe(2);
    expect(repo.tree()).toEqual(before);
    repo.must('lower');
    expect([repo.read(EXAMPLE.requirement).includes('priority: low'), repo.read('new.txt')]).toEqual([true, 'new']);
  });

  it('runs no line of a plugin under --no-plugins, and needs nothing installed for one file', () => {
    const plugin = `import { writeFileSync } from 'node:fs';
      writeFileSync('ran', '');
      export default ({ defineCommand, Flags }) => ({ name: 'hi', commands: { 'lint hi': async () => ({
        default: defineCommand({ summary: '', examples: [], flags: { to: Flags.string() }, run: ({ flags }) => ({ text: 'Hi ' + flags.to }) }) }) } });`;
    const repo = naming(exampleRepo({ 'hi.mjs': plugin }), './hi.mjs').append('arqix.toml', '[hi]\nloud = true\n');
    for (const line of [
      'lint --strict --no-plugins',
      '--no-plugins doc list',
      '--no-plugins --help',
      'help doc --no-plugins',
    ])
      repo.must(line);
    expect(repo.exists('ran')).toBe(false);
    expect(repo.must('lint hi --to you')).toBe('Hi you\n');
    expect(repo.exists('ran')).toBe(true);
  });
});

const rule = (check, id = 'X-1') =>
  `export default { name: 'x', rules: () => [{ id: '${id}', name: 'x', severity: 'error', groups: ['run'], why: '', check: ${check} }] }`;

// arqix:verifies REQ-SERVE-04
describe('a broken plugin', () => {
  it.each([
    ['./gone.mjs', '', 'lint', 'no such file'],
    ['gone', '', 'lint', 'no such package'],
    ['./x.mjs', 'export default {', 'mine', 'loading failed'],
    ['./x.mjs', 'export const name = 1', 'lint', 'no default export'],
    ['./x.mjs', "export default { name: 'x', rules: [] }", 'lint', '`rules`: must be a function'],
    ['./x.mjs', "export default { name: 'x', commands: { verify() {} } }", 'verify', 'the command `verify` is taken'],
    ['./x.mjs', rule('() => {}', 'LNT-011'), 'lint', '`LNT-011` in `rules` is taken'],
    ['./x.mjs', rule('async () => null.x'), 'lint', 'rule X-1 failed'],
    ['./x.mjs', rule("(_, report) => report('here', 'wrong')"), 'lint', 'a finding of rule X-1 is malformed'],
    [
      './x.mjs',
      "export default { name: 'x', reportUnits: () => [{ path: '../x', render() {} }] }",
      'report snapshot',
      'inside the repository',
    ],
    [
      './x.mjs',
      "export default { name: 'x', commands: { mine: () => ({ default: { summary: '', examples: [], run() {} } }) } }",
      'mine',
      'result of command',
    ],
  ])('is named, case %#', (specifier, code, line, reason) => {
    const repo = naming(exampleRepo({ 'x.mjs': code }), specifier);
    repo.keepsItsPlugins = true;
    const { status, stderr } = repo.run(line);
    expect(status).toBe(2);
    expect(stderr).toContain(`arqix.toml:1:1: error: plugin \`${specifier}\`: `);
    expect(stderr).toContain(reason);
    expect(stderr.trim().split('\n')).toHaveLength(1);
  });
});
