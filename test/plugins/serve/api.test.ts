import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { expectPromisesKept } from '../../compatibility/promised.ts';
import { exampleRepo, PROJECT } from '../../support/repo.js';

const read = (file) => readFileSync(join(PROJECT, file), 'utf8');
const api = await import(pathToFileURL(join(PROJECT, 'dist/index.js')).href);

// arqix:verifies REQ-CLI-04
it('exports these names and paths, and no others', async () => {
  const exported = /^export (?:type )?\{([^}]*)\}|^export (?:type|interface) (\w+)/gm;
  const types = [...read('src/index.ts').matchAll(exported)]
    .flatMap(([, list, name]) => name ?? list.replaceAll('type ', '').match(/\w+/g))
    .filter((name) => !(name in api));
  await expectPromisesKept('exports.txt', [
    ...Object.keys(api),
    ...types.map((name) => `type ${name}`),
    ...Object.keys(JSON.parse(read('package.json')).exports).map((path) => `path ${path}`),
  ]);
});

it('has each member of the model that the manual promises', async () => {
  const corpus = await api.loadCorpus(exampleRepo().root);
  const subjects = { '`Corpus`': corpus, '`Document`': corpus.requirements[0], 'A marker': corpus.markers[0] };
  for (const [name, subject] of Object.entries(subjects)) {
    const row = read('docs/plugins.md')
      .split('\n')
      .find((line) => line.startsWith(`| ${name} |`));
    const members = row.split('|')[2].match(/(?<= `)[\w.]+/g);
    const isMissing = (path) => {
      const [first, second] = path.split('.');
      return !(second ? second in subject[first] : first in subject);
    };
    expect(members.filter(isMissing)).toEqual([]);
  }
});
