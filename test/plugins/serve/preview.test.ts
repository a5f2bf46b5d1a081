import { expect, it } from 'vitest';
import { builtInPlugins } from '../../../src/built-in-plugins.js';
import { loadConfig } from '../../../src/core/config/config.js';
import { contributed } from '../../../src/core/contributions.js';
import { loadCorpus } from '../../../src/core/corpus/load.js';
import { findingsOf } from '../../../src/plugins/serve/lsp/findings.js';
import { preview } from '../../../src/plugins/serve/lsp/preview.js';
import { writeCorpus } from '../../bench/corpus.mjs';
import { exampleRepo, Repo } from '../../support/repo.js';
import { Editor } from './editor.mjs';

const checked = async (corpus) => ({ corpus, findings: await findingsOf(corpus) });

// arqix:verifies REQ-SERVE-09
it("previews what the full check finds, as each rule's example is typed and taken back", async () => {
  const good = await checked(await loadCorpus(loadConfig(exampleRepo().root, builtInPlugins)));
  const rules = await contributed(good.corpus.config, 'rules');
  const edits = rules.filter(({ example }) => example && !example.with && good.corpus.scope.reaches(example.file));
  expect(edits.length).toBeGreaterThan(50);
  for (const { id, example } of edits) {
    const text = good.corpus.read(example.file);
    const typed = text.includes(example.good)
      ? text.replace(example.good, () => example.bad)
      : `${text}${example.bad}\n`;
    const shown = (findings) =>
      findings
        .filter(({ file }) => file === example.file)
        .map(({ code, line }) => `${code} ${line}`)
        .sort();
    const bad = await checked(await good.corpus.with(new Map([[example.file, typed]])));
    expect.soft(shown(await preview(good, new Map([[example.file, typed]]))), id).toEqual(shown(bad.findings));
    if (text)
      expect
        .soft(shown(await preview(bad, new Map([[example.file, text]]))), `${id}, undone`)
        .toEqual(shown(good.findings));
  }
});

// arqix:verifies REQ-SERVE-09
it('answers for the edited file first in a large repository, and then for the others', async ({ onTestFinished }) => {
  const repo = new Repo();
  writeCorpus(repo.root, 5);
  for (let page = 0; page < 2000; page++) repo.write(`notes/${page}.md`, '');
  const [file, story] = ['REQ', 'US'].map((name) =>
    Object.keys(repo.tree()).find((path) => path.includes(`/${name}-`)),
  );
  const editor = new Editor(repo.root, { env: repo.env });
  onTestFinished(() => void editor.server.kill());
  await (await editor.start()).type(file);
  const order = [];
  editor.events.on('published', (uri) => order.push(uri));
  expect(await editor.type(file, repo.read(file).replace('iri: arqix:requirements/', '$&x'))).not.toEqual([]);
  await editor.diagnostics(story, (found) => found.some(({ code }) => code === 'ONT-003'));
  expect([order[0], order.at(-1)]).toEqual([editor.uri(file), editor.uri(story)]);
});
