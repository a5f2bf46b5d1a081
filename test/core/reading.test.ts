import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, Repo } from '../support/repo.ts';

const { requirement, story, persona, id } = EXAMPLE;

// arqix:verifies REQ-CORPUS-01
describe('spellings', () => {
  const SPELLINGS = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'CR alone': (text) => text.replaceAll('\n', '\r'),
    'a byte order mark': (text) => `\uFEFF${text}`,
    'quoted values': (text) => text.replace(/(: |- )(arqix:\S+|[A-Z]+-[\d-]+|\d{4}-\d\d-\d\d|active)$/gm, '$1"$2"'),
    'flow lists': (text) => text.replace(/(type|object):\n +- (\S+)/g, '$1:\n      [$2]'),
    'lists at column 0': (text) => text.replace(/^ {2}(- predicate| {2}object| {4}- )/gm, '$1'),
    'a comment after the id': (text) => text.replace(/^id: .*/m, '$& # main'),
  };

  it.each(Object.keys(SPELLINGS))('%s gives the graph and lines of the clean files', (name) => {
    const repo = exampleRepo();
    const clean = repo.json('trace scan');
    for (const file of [requirement, story]) repo.edit(file, /[\s\S]+/, SPELLINGS[name]);
    expect(repo.json('trace scan')).toEqual(clean);
    expect(repo.json('lint --strict')).toMatchObject({ status: 0, diagnostics: [] });
    expect(repo.run('fmt --check').status).toBe(0);
  });

  it('reads the unquoted values of 0.3 as text, and YAML as YAML', () => {
    const TITLES = {
      'Export: CSV': 'Export: CSV',
      '`arqix fmt` keeps': '`arqix fmt` keeps',
      'Fix bug #12': 'Fix bug #12',
      '#1 fan': '#1 fan',
      '*Bold* move': '*Bold* move',
      '[draft] Plan': '[draft] Plan',
      '"Hi" she said': '"Hi" she said',
      '1.10': '1.10',
      '"Say \\"hi\\"" # note': 'Say "hi"',
      '>-\n  Folded\n  title': 'Folded title',
    };
    const files = Object.keys(TITLES).map((written, n) => [
      `docs/${n}.md`,
      `---\nid: v1.${n}\ntitle: ${written}\nproperties:\n  note: @see a: b\n---\n`,
    ]);
    const { documents, diagnostics } = new Repo(Object.fromEntries(files)).json('doc list');
    expect(diagnostics).toEqual([]);
    expect(documents.map(({ title }) => title)).toEqual(Object.values(TITLES));
  });
});

// arqix:verifies REQ-CORPUS-02
describe('what cannot be read is reported', () => {
  const laughs = [
    'a: &a [x, x, x, x, x, x, x, x, x]',
    ...[...'bcdefghij'].map((name, n) => `${name}: &${name} [${Array(9).fill(`*${'abcdefghi'[n]}`)}]`),
  ];

  it.each([
    ['a Latin-1 byte', 'DOC-002', (text) => Buffer.from(text.replace('coupon has', 'Gutschein ä'), 'latin1')],
    ['UTF-16', 'DOC-002', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['a file past the size limit', 'DOC-002', (text) => text + 'x'.repeat(9 << 20)],
    ['blocks nested past the limit', 'DOC-002', (text) => `${text}\n${'> '.repeat(5000)}deep\n`],
    ['a broken indent', 'DOC-003', (text) => text.replace('  owner', ' owner')],
    ['no closing fence', 'DOC-003', (text) => text.replace('false\n---', 'false')],
    ['a key twice', 'DOC-003', (text) => text.replace('  lang: en', '  lang: en\n  lifecycle-status: retired')],
    ['a misspelt triple', 'DOC-003', (text) => text.replace('object:', 'objects:')],
    [
      'aliases past the limit',
      'DOC-003',
      (text) => text.replace('properties:\n', `${laughs.join('\n')}\nproperties:\n`),
    ],
    [
      'nesting past the limit',
      'DOC-003',
      (text) => text.replace('priority: high', `priority:\n    ${'['.repeat(5000)}`),
    ],
    ['an id with a space', 'DOC-004', (text) => text.replace(`id: ${id}`, 'id: REQ 1')],
  ])('%s fails the default gate and the ratchet', (_name, code, spoil) => {
    const repo = exampleRepo();
    repo.write(requirement, spoil(repo.read(requirement)));
    for (const command of ['verify', 'trace ratchet']) {
      const { status, diagnostics } = repo.json(command);
      expect(status).toBe(1);
      expect(diagnostics).toContainEqual(
        expect.objectContaining({ code, file: requirement, severity: 'error', line: expect.any(Number) }),
      );
    }
  });

  it('warns of Markdown with another ending in the folder of a kind', () => {
    const repo = exampleRepo({ 'docs/en/architecture/req/REQ-1.MD': '', 'docs/post.mdx': '' });
    expect(repo.json('lint').diagnostics).toMatchObject([
      { code: 'DOC-002', file: 'docs/en/architecture/req/REQ-1.MD' },
    ]);
  });

  it("only warns about another tool's page", () => {
    const repo = exampleRepo({ 'docs/post.md': '---\ntags:\n  - a\n - b\n---\n' });
    expect(repo.json('lint')).toMatchObject({ status: 0, diagnostics: [{ code: 'DOC-003', severity: 'warning' }] });
  });
});

// arqix:verifies REQ-CORPUS-03
describe('discovery', () => {
  const marker = `<!-- arqix:verifies ${id} -->\n`;

  it('honours skip-dirs, .gitignore and generated folders in every command', () => {
    const repo = exampleRepo({ '.gitignore': '.venv\n*.gen.md\n', 'notes/.gitignore': '!kept.gen.md\n' });
    repo.edit('arqix.toml', 'roots', 'skip-dirs = ["dist"]\nroots');
    for (const folder of ['.venv/x', 'dist', 'docs/dist', 'pages', 'node_modules/x', 'out'])
      repo.write(`${folder}/copy.md`, repo.read(requirement) + marker);
    repo.writeAll({ 'out/.arqix-generated': '', 'notes/a.gen.md': marker, 'notes/kept.gen.md': marker });
    expect(repo.json('trace coverage').requirements[0].verified_by).toEqual([
      'notes/kept.gen.md:1',
      `${EXAMPLE.test}:1`,
    ]);
    expect(repo.codes('lint')).toEqual([]);
  });

  it('follows a link only to a file inside the repository, and reports the others', () => {
    const outside = new Repo({ 'secret.md': '---\ntitle: T\nid: SECRET\n---\n' });
    const repo = exampleRepo({ 'notes/real.md': '---\nid: linked\n---\n' });
    symlinkSync(outside.path('secret.md'), repo.path('docs/out.md'));
    symlinkSync(outside.root, repo.path('docs/folder'));
    symlinkSync('.', repo.path('docs/en/architecture/stories/loop'));
    symlinkSync('../notes/real.md', repo.path('docs/in.md'));
    const { documents, diagnostics } = repo.json('doc list --kind document');
    expect(documents.map((document) => document.id)).toEqual(['linked']);
    expect(diagnostics.map(({ code, file }) => `${code} ${file}`)).toEqual([
      'DOC-005 docs/en/architecture/stories/loop',
      'DOC-005 docs/folder',
      'DOC-005 docs/out.md',
    ]);
    repo.must('fmt');
    expect(repo.run('adr new --dir docs/folder').status).toBe(2);
    expect(outside.tree()).toEqual({ 'secret.md': '---\ntitle: T\nid: SECRET\n---\n' });
  });

  it('takes nothing from code fences, prose or other comments', () => {
    const shown = `${marker}<!-- arqix:claim supported-by=arqix:sources/none -->\n<!-- arqix:include none.md -->\n## Requirement\n`;
    const guide = ['```', '~~~', '````']
      .map((fence) => `${fence}\n${shown}${fence === '````' ? '```\n' : ''}${fence}\n`)
      .join('\n');
    const repo = exampleRepo({
      'docs/guide.md': `${guide}\nWrite arqix:verifies ${id} or \`${marker.trim()}\`.\n\n<!--\n${marker}\n${marker}`,
    });
    expect(repo.json('trace check', id).verifies.map(({ file }) => file)).toEqual(['docs/guide.md', EXAMPLE.test]);
    expect(repo.json('lint --strict').diagnostics).toEqual([]);
  });

  it('finds a sentence after a fence that directly follows the heading', () => {
    const repo = exampleRepo().edit(requirement, '## Requirement\n', '## Requirement\n```\n## Not a heading\n```');
    expect(repo.must('report statements')).toContain('event-driven,the checkout');
    expect(repo.edit(persona, '## Shopper', '```\n# comment\n```\n\n## Shopper').codes('lint')).toEqual([]);
  });
});
