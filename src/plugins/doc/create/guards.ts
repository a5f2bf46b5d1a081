import { lstatSync } from 'node:fs';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { ArqixError, Refusal } from '../../../core/errors.js';
import { contained } from '../../../core/files/paths.js';

export function requireOneLine(name: string, value: string | undefined): void {
  if (value !== undefined && /[\p{Cc}\u2028\u2029\uE000]/u.test(value.replaceAll('\t', ' '))) {
    throw new ArqixError(`${name} holds a line break or a control character; write it on one line`);
  }
}

/** Ids that differ only in letter case would share an iri, so that counts as taken too. */
export function requireFreeId(corpus: Corpus, id: string, iri: string): void {
  const holder = corpus.byId(id) ?? corpus.byIri(iri);
  if (holder)
    throw new Refusal(`the id \`${id}\` is taken by this document; choose another`, {
      code: 'TPL-004',
      ...holder.location,
    });
}

export function requireFreePath({ config, scope }: Corpus, path: string): void {
  if (lstatSync(contained(config.root, path), { throwIfNoEntry: false })) {
    throw new Refusal('the file exists already; choose another id or title', {
      code: 'TPL-001',
      file: path,
      line: 1,
      column: 1,
    });
  }
  if (scope.holdsDocuments(path) && !scope.reaches(path)) {
    throw new ArqixError(
      `arqix would not read \`${path}\`, since .gitignore or skip-dirs hides it; choose another folder`,
    );
  }
}
