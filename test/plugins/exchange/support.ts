import { load } from 'js-yaml';

/** The documents under docs/en, by id: their frontmatter, with `file` and `body`. */
export function documentsOf(repo) {
  const files = repo
    .git('ls-files', '-z', '--cached', '--others', 'docs/en/*.md')
    .split('\0')
    .filter((file) => file && repo.exists(file));
  const documents = files.flatMap((file) => {
    const [, yaml, body] = /^---\r?\n(.*?\n)---\r?\n(.*)$/s.exec(repo.read(file)) ?? [];
    return yaml ? { ...load(yaml), file, body: body.trim() } : [];
  });
  return Object.fromEntries(documents.map((document) => [document.id, document]));
}

/** A document's links, as `property target`. */
export function linksOf({ triples }) {
  return triples.flatMap(({ predicate, object }) =>
    object.map((iri) => `${predicate.split('/')[1]} ${iri.split('/')[1]}`),
  );
}

export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
