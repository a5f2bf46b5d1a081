import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, plainRepo } from '../support/repo.ts';

const RENDERER = `[policies.render]\npdf-command = "node render.mjs"\n`;
const RENDER = `import fs from 'node:fs';\nfs.writeFileSync(process.argv[process.argv.indexOf('-o') + 1], '%PDF ' + Math.random());\n`;

// arqix:verifies REQ-CORPUS-20
describe('a file that arqix did not write', () => {
  it.each([
    ['export xlsx', 'requirements.xlsx'],
    ['export csv --out list.csv', 'list.csv'],
    ['export reqif --out list.reqif', 'list.reqif'],
    ['report graph --out index.html', 'index.html'],
    ['graph export --out own.ttl', 'own.ttl'],
    ['graph export --out own.nq', 'own.nq'],
    ['graph export --out package.json', 'package.json'],
    ['report snapshot --out notes', 'notes/scoreboard.md'],
    ['report snapshot --out notes', 'notes/trace/matrix.csv'],
    ['render pdf --out contract.pdf', 'contract.pdf'],
  ])('stops `%s`, which replaces %s when forced, and from then on', (line, file) => {
    const own = 'id,text\nA-1,The customer wrote this.\n';
    const repo = exampleRepo({ [file]: own });
    if (line.startsWith('render')) repo.write('render.mjs', RENDER).append('arqix.toml', RENDERER);
    for (const flags of ['', ' --dry-run'])
      expect(repo.run(line + flags)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/did not write.*--force/),
      });
    expect(repo.read(file)).toBe(own);

    repo.must(`${line} --force`);
    const first = readFileSync(repo.path(file));
    repo.edit(EXAMPLE.requirement, /^title: .*/m, 'title: Another title').write(EXAMPLE.test, '');
    repo.must(line);
    expect(readFileSync(repo.path(file))).not.toEqual(first);
  });

  it('includes what lay in the reports folder before the first snapshot', () => {
    const [claims, attributes, board] = ['claims.csv', '.gitattributes', 'units/scoreboard.md'].map(
      (name) => `docs/en/reports/${name}`,
    );
    const repo = plainRepo({ [claims]: 'my,claims\n', [attributes]: '*.png binary\n', [board]: '# Mine\n' });
    repo.must('req new --title A --statement', 'The till SHALL open.');
    expect(repo.run('report snapshot')).toMatchObject({ status: 2, stderr: expect.stringContaining('did not write') });
    expect(repo.read(board)).toBe('# Mine\n');
    repo.must('report snapshot --force');
    repo.must('report snapshot');
    expect([repo.read(claims), repo.read(attributes)]).toEqual([
      'my,claims\n',
      expect.stringMatching(/merge=union\n\*.png binary\n$/),
    ]);
    expect(repo.run('report snapshot --check').status).toBe(0);

    repo.write('docs/note.md', '<!-- arqix:claim supported-by=SRC-0001 -->\nIt opens.\n');
    expect(repo.run('report snapshot')).toMatchObject({ status: 2, stderr: expect.stringContaining(claims) });
    expect(repo.read(claims)).toBe('my,claims\n');
  });

  it('includes a release report with edits', () => {
    const repo = exampleRepo();
    repo.must('report release --out out');
    repo.must('report release --out out --stamp two');
    expect(repo.write('out/release.xlsx', 'remarks').run('report release --out out').status).toBe(2);
    expect(repo.read('out/release.xlsx')).toBe('remarks');
  });

  it('includes an export with edits, until they are imported', () => {
    const repo = exampleRepo();
    repo.must('export csv --out review.csv');
    repo.edit('review.csv', 'SHALL', 'SHALL at once');
    expect(repo.run('export csv --out review.csv').status).toBe(2);
    repo.must('import csv review.csv');
    repo.must('export csv --out review.csv');
    expect(repo.read('review.csv')).toContain('SHALL at once');
  });

  it('is read where it lies beside generated files, whichever came first', () => {
    const dangling = '// arqix:implements REQ-09-09-09-09\nexport const a = 1;\n';
    const repo = exampleRepo({ 'web/style.css': 'body {}\n' });
    repo.must('publish site --out web');
    repo.must('report knowledge --out fresh');
    expect(repo.run('trace scan').status).toBe(0);
    repo.writeAll({ 'web/app.js': dangling, 'fresh/app.js': dangling });
    const files = repo.json('lint').diagnostics.map(({ file }) => file);
    expect(new Set(files)).toEqual(new Set(['fresh/app.js', 'web/app.js']));
  });
});
