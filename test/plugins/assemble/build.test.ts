import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../support/repo.js';

const include = (rest) => `<!-- arqix:include ${rest} -->\n`;
const logOf = (repo, file = 'pages/assembly.jsonl') =>
  repo
    .read(file)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function assembled(page, parts, config = '') {
  const files = Object.entries(parts).map(([name, text]) => [`docs/parts/${name}`, text]);
  const repo = new Repo({ 'arqix.toml': config, 'docs/page.md': page, ...Object.fromEntries(files) });
  repo.must('assemble build');
  return repo.read('pages/page.md');
}

// arqix:verifies REQ-ASSEMBLE-01
describe('expansion', () => {
  test('shifts headings from the level in force, and no line that only looks like one', () => {
    const a = `---\n# a comment\nid: A\n---\n${include('c.md')}## A\n\n~~~\n# code\n~~~\n\nTwo\nlines\n---\n\n### Deep\n${include('c.md')}`;
    const page = `---\nid: P\n---\n# P\n\n## Part\n${include('parts/a.md')}${include('parts/c.md')}${include('parts/c.md level=6')}`;
    expect(assembled(page, { 'a.md': a, 'c.md': '# C' })).toBe(
      '---\nid: P\n---\n# P\n\n## Part\n### C\n### A\n\n~~~\n# code\n~~~\n\n### Two lines\n\n#### Deep\n##### C\n### C\n###### C\n',
    );
  });

  test('leaves headings where the parent owns them', () => {
    const config = '[policies.assemble]\nheading-ownership = "parent"\n';
    const page = `## P\n${include('parts/a.md')}${include('parts/a.md level=+2')}`;
    expect(assembled(page, { 'a.md': '# A\n' }, config)).toBe('## P\n# A\n#### A\n');
  });

  test('rebases every kind of link, and nothing else', () => {
    const cases = {
      '[a](x.md#top "t") [b](../page.md) [c](./) [d](<a b.md>)':
        '[a](parts/x.md#top "t") [b](page.md) [c](parts/) [d](<parts/a%20b.md>)',
      '[![i](i.png)](f(1).md) ![[n](m)](größe.png?v=1)':
        '[![i](parts/i.png)](parts/f%281%29.md) ![[n](m)](parts/größe.png?v=1)',
      '[x]: other.md "title"': '[x]: parts/other.md "title"',
      '<img alt="src=no" src=\'i.png\' srcset="a.png 1x, b.png 2x">':
        '<img alt="src=no" src=\'parts/i.png\' srcset="parts/a.png 1x, parts/b.png 2x">',
      '| a |\n|---|\n| [t](t%20u.md) |': '| a |\n|---|\n| [t](parts/t%20u.md) |',
      '[up](../../../out.md)': '[up](../../out.md)',
    };
    const kept =
      '`f[0](y)` [t](tel:123) [h](#h) [r](/r) <https://example.org> \\[e](e.md)\n\n    [code](c.md)\n\n<!-- <img src="c.png"> -->\n';
    const text = (lines) => `${lines.join('\n\n')}\n\n${kept}`;
    expect(assembled(include('parts/a.md'), { 'a.md': text(Object.keys(cases)) })).toBe(text(Object.values(cases)));
  });

  test('keeps an include in code as text, and one in a list inside its item', () => {
    const examples = `~~~\n${include('no.md')}~~~\n\n\`\`\`\`\n\`\`\`\n${include('no.md')}\`\`\`\`\n\n`;
    const page = `${examples}- item\n\n  ${include('"parts/a b.md"')}`;
    expect(assembled(page, { 'a b.md': 'one\n\ntwo\n' })).toBe(`${examples}- item\n\n  one\n\n  two\n`);
  });

  test('keeps the blocks, footnotes and link definitions of two files apart', () => {
    const part = (name) => `${name}[^1] [ref] [t][ref] [ref][]\n\n[ref]: /${name}\n[^1]: note ${name}\n`;
    const page = `${include('parts/a.md')}${include('parts/b.md')}${include('parts/open.md')}after\n`;
    expect(assembled(page, { 'a.md': part('a'), 'b.md': part('b'), 'open.md': '```\ncode' })).toBe(
      `${part('a')}\nb[^1-2] [ref][ref-2] [t][ref-2] [ref][ref-2]\n\n[ref-2]: /b\n[^1-2]: note b\n\n\`\`\`\ncode\n\`\`\`\n\nafter\n`,
    );
  });

  test('gives the same page from CRLF and a byte order mark', () => {
    const [page, part] = [`---\nid: P\n---\n# P\n\n${include('parts/a.md')}`, '---\nid: A\n---\nA\n=\n\n[l](l.md)\n'];
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(assembled(windows(page), { 'a.md': windows(part) })).toBe(
      '---\nid: P\n---\n# P\n\n## A\n\n[l](parts/l.md)\n',
    );
  });
});

// arqix:verifies REQ-ASSEMBLE-02
test('logs one record for each step, where the configuration says', () => {
  const part = '---\nid: PART\n---\r\n# Größe\n';
  const repo = new Repo({
    'arqix.toml': '[policies.assemble]\nlog = "logs/steps.jsonl"\n',
    'docs/a/page.md': `## P\n${include('../b/part.md')}`,
    'docs/b/part.md': part,
  });
  expect(repo.must('assemble build')).toBe('assembled 2 page(s) in 3 step(s)\n');
  const log = logOf(repo, 'logs/steps.jsonl');
  expect(log.map(({ chapter_id, at_line }) => `${chapter_id}:${at_line}`)).toEqual(['page:0', 'PART:2', 'PART:0']);
  expect(log[1]).toEqual({
    at_line: 2,
    bytes: Buffer.byteLength(part),
    chapter_id: 'PART',
    doc: 'docs/a/page.md',
    include: 'docs/a/../b/part.md',
    level: 3,
    out: 'pages/a/page.md',
    sha256: createHash('sha256').update(part).digest('hex'),
  });
  expect(repo.run('assemble build --log arqix.toml').stderr).toContain('not an assembly log');
});

// arqix:verifies REQ-ASSEMBLE-03
test('a page that cannot be assembled says why, and the others are written', () => {
  const outside = new Repo({ 'secret.md': 'secret' });
  const bomb = Array.from({ length: 40 }, (_, n) => [
    `docs/bomb/${n}.md`,
    n < 39 ? include(`${n + 1}.md`).repeat(20) : 'x',
  ]);
  const repo = new Repo({
    'arqix.toml': 'roots = ["docs", "more"]\n',
    'README.md': 'x',
    'docs/a.md': include('b.md'),
    'docs/b.md': `\n${include('a.md')}`,
    'docs/deep.md': include('two.md level=6'),
    'docs/two.md': '---\nid: T\n---\n# One\n## Two\n',
    'docs/escape.md': include('../../x.md'),
    'docs/folder.md': include('bomb'),
    'docs/level.md': include('two.md level=7'),
    'docs/linked.md': include('link.txt'),
    'docs/missing.md': include('nope.md'),
    'docs/unrooted.md': include('../README.md'),
    'more/two.md': 'x',
    ...Object.fromEntries(bomb),
  });
  symlinkSync(outside.path('secret.md'), repo.path('docs/link.txt'));
  const { status, diagnostics } = repo.json('assemble build');
  expect(status).toBe(1);
  expect(diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`)).toEqual([
    'docs/b.md:2 ASM-001',
    'docs/bomb:1 ASM-002',
    'docs/bomb/35.md:2 ASM-008',
    'docs/escape.md:1 ASM-004',
    'docs/level.md:1 ASM-007',
    'docs/linked.md:1 ASM-004',
    'docs/missing.md:1 ASM-007',
    'docs/two.md:5 ASM-005',
    'docs/unrooted.md:1 ASM-006',
    'more/two.md:1 ASM-003',
  ]);
  expect(diagnostics[0].message).toContain('docs/a.md -> docs/b.md -> docs/a.md');
  expect([repo.exists('pages/two.md'), repo.exists('pages/missing.md')]).toEqual([true, false]);
  expect(logOf(repo).filter(({ doc }) => doc === 'docs/deep.md')).toEqual([]);
});

// arqix:verifies REQ-ASSEMBLE-04
describe('the pages folder', () => {
  test('loses stale pages, and keeps what arqix did not write', () => {
    const repo = new Repo({ 'docs/a.md': 'a', 'docs/old/b.md': 'b', 'pages/mine.md': 'mine' });
    repo.must('assemble build');
    const before = repo.remove('docs/old').tree();
    expect(repo.must('assemble build --dry-run')).toContain('would remove pages/old/b.md');
    expect(repo.tree()).toEqual(before);
    repo.must('assemble build');
    expect([repo.exists('pages/old'), repo.read('pages/mine.md')]).toEqual([false, 'mine']);

    const refused = repo.write('docs/mine.md', 'theirs').run('assemble build');
    expect([refused.status, repo.read('pages/mine.md')]).toEqual([2, 'mine']);
    expect(refused.stderr).toContain('pages/mine.md');
  });

  test('that 0.3 left behind is taken over by its log', () => {
    const record = (name) => `{"doc":"docs/${name}","include":"docs/${name}","out":"pages/${name}"}\n`;
    const repo = new Repo({
      'docs/a.md': 'new',
      'pages/a.md': 'old',
      'pages/gone.md': 'old',
      'pages/assembly.jsonl': record('a.md') + record('gone.md'),
    });
    repo.must('assemble build');
    expect([repo.read('pages/a.md'), repo.exists('pages/gone.md')]).toEqual(['new\n', false]);
  });

  test('is refused where it leads into the sources', () => {
    const repo = new Repo({ 'docs/a.md': 'no final newline' });
    symlinkSync('docs', repo.path('pages'));
    expect(repo.run('assemble build').stderr).toContain('holds source documents');
    expect(repo.read('docs/a.md')).toBe('no final newline');
  });
});
