import { once } from 'node:events';
import { get } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { EXAMPLE, exampleRepo, Repo } from '../../../support/repo.js';
import { built, page, siteOf } from './support.js';

const GUIDE = '# Guide\n\nSee NEW-1, [later](later.md) and ![it](it.svg).\n\n<!-- arqix:include part.md -->\n';

function expectRebuildsToBeFresh(repo, edits) {
  let before = built(repo);
  for (const edit of edits) {
    const rebuilt = built(edit());
    expect(rebuilt).not.toEqual(before);
    repo.env.ARQIX_NO_CACHE = '1';
    repo.must('publish site --out fresh');
    delete repo.env.ARQIX_NO_CACHE;
    expect(rebuilt).toEqual(siteOf(repo, 'fresh'));
    before = rebuilt;
  }
}

// arqix:verifies REQ-SITE-04
describe('a rebuild', () => {
  it('changes only what an edit concerns', () => {
    const repo = exampleRepo();
    const before = built(repo);
    expect(repo.json('publish site')).toMatchObject({ changed: 0 });
    const after = built(repo.append(EXAMPLE.persona, '\nShops on Sundays.\n'));
    expect(Object.keys(after).filter((file) => after[file] !== before[file])).toEqual([
      'data/search.js',
      'doc/PER-01.html',
    ]);
  });

  it('follows whatever a page depends on, and mends a damaged site', () => {
    const repo = exampleRepo({ 'docs/en/guide.md': GUIDE, 'docs/en/part.md': '# Part\n\nOld.\n' });
    const edits = [
      () => repo.edit('docs/en/part.md', 'Old', 'New').edit(EXAMPLE.source, 'title: Coupon', 'title: Voucher'),
      () => repo.write('docs/en/later.md', page('NEW-1', 'title: Later', 'Soon.')),
      () => repo.write('docs/en/it.svg', '<svg/>').write('site/index.html', 'damaged').remove('site/matrix.html'),
      () => repo.remove('docs/en/later.md').remove(EXAMPLE.test),
    ];
    expectRebuildsToBeFresh(repo, edits);
  });

  it('follows what one page shows of another, and of tests', () => {
    const report = (inner) =>
      `<testsuite><testcase classname="checkout" name="refuses_an_expired_coupon">${inner}</testcase></testsuite>`;
    const repo = exampleRepo({ 'docs/en/guide.md': '# Guide\n\nSee nothing.\n', 'junit.xml': report('') });
    expectRebuildsToBeFresh(repo, [
      () => repo.edit(EXAMPLE.requirement, 'SHALL refuse it', 'SHALL decline it'),
      () => repo.edit('docs/en/guide.md', 'nothing', '[terms](sources/SRC-0001.md)'),
      () => repo.edit('docs/en/guide.md', '# Guide', '# Manual'),
      () => repo.edit(EXAMPLE.story, 'confidence=high', 'confidence=inferred'),
      () => repo.write(EXAMPLE.test, `\n${repo.read(EXAMPLE.test)}`),
      () => repo.append('arqix.toml', '\n[results]\nfiles = ["junit.xml"]\n'),
      () => repo.write('junit.xml', report('<failure/>')),
    ]);
  });

  it('gives the same bytes for a checkout with CRLF and a BOM', () => {
    const [clean, windows] = [1, 2].map(() =>
      exampleRepo({ 'docs/en/guide.md': GUIDE, 'docs/en/part.md': '# Part\n' }),
    );
    // A local copy is published byte for byte, as its digest demands.
    for (const [file, text] of Object.entries(windows.tree()).filter(([name]) => !name.startsWith('sources/')))
      windows.write(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(built(windows)).toEqual(built(clean));
  });
});

// arqix:verifies REQ-SITE-06
it('serves on loopback, tells open pages of each change, and outlives a broken one', async () => {
  const repo = exampleRepo();
  const server = repo.start('publish site --serve');
  onTestFinished(() => server.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec((await once(server.stdout, 'data'))[0]);
  const news = async () => (await fetch(`${url}.changes`)).json();
  const { build } = await news();
  const eventually = (read) => expect.poll(read, { timeout: 60_000 });

  repo.append(EXAMPLE.persona, '\n<!-- arqix:include gone.md -->\n');
  await eventually(news).toEqual({ build, fault: expect.stringContaining('gone.md') });
  repo.edit(EXAMPLE.persona, /<!--.*/, 'Shops on Sundays.');
  await eventually(news).toEqual({ build: expect.not.stringContaining(build) });
  expect(await (await fetch(`${url}doc/PER-01.html`)).text()).toContain('Shops on Sundays.');

  const statusOf = async (options) =>
    (await once(get({ host: '127.0.0.1', port, ...options }), 'response'))[0].resume().statusCode;
  expect(await statusOf({ path: '/../arqix.toml' })).toBe(404);
  expect(await statusOf({ headers: { host: 'example.org' } })).toBe(403);
  expect(repo.run(`publish site --serve --port ${port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in use'),
  });
});

it('gives 2,000 pages, which a second thread helps with, the bytes that they get in two smaller builds', () => {
  const bodies = [
    '## Notes\n\n[Up](#notes), N-1 and a note.[^a]\n\n[^a]: The note.',
    '| a |\n| -: |\n| <b id="x" onclick="y">1</b> |',
    '- [x] $a^2$\n\n<details open><summary>More</summary>\n\n![](https://example.org/a.png)\n</details>',
  ];
  const notes = Array.from({ length: 2000 }, (_, n) => [
    `docs/${n}.md`,
    page(`N-${n}`, '', `${n}\n\n${bodies[n % 3]}`),
  ]);
  const repo = new Repo(Object.fromEntries(notes.slice(0, 1000)));
  repo.must('publish site');
  for (const [file, text] of notes.slice(1000)) repo.write(file, text);
  const inSteps = built(repo);
  expect(Object.keys(inSteps).length).toBeGreaterThan(2000);
  expect(built(new Repo(Object.fromEntries(notes)))).toEqual(inSteps);
});
