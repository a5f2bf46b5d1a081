import type { Corpus } from '../../core/corpus/corpus.js';
import type { Document } from '../../core/corpus/document.js';
import { changedFiles, tryGit } from '../../core/files/git.js';
import type { Write } from '../../core/files/plan.js';
import { setField } from '../../core/frontmatter/edit.js';

export function hasMetadata(document: Document): boolean {
  return Object.keys(document.table('meta')).length > 0;
}

/** Without a commit to compare with, every document is new. */
export function changedDocuments({ config, documents }: Corpus, since?: string): Document[] {
  if (since === undefined && tryGit(config.root, ['rev-parse', '--verify', 'HEAD']) === undefined) return documents;
  const changed = new Set(changedFiles(config.root, since));
  return documents.filter(({ file }) => changed.has(file));
}

export function planFinalising(documents: Document[], date: string): Write[] {
  return documents.filter(hasMetadata).map((document) => {
    const before = document.text;
    const created = document.meta('created');
    // A placeholder is filled, and nothing can have been created after its last update.
    const needsCreated =
      created === undefined ? 'created' in document.table('meta') : !/^\d/.test(created) || created > date;
    const updated = setField(before, ['meta', 'updated'], date);
    return {
      file: document.file,
      before,
      after: needsCreated ? setField(updated, ['meta', 'created'], date) : updated,
    };
  });
}
