import { Corpus } from '../../../core/corpus/corpus.js';
import type { Document } from '../../../core/corpus/document.js';
import { folderOf, tidyPath } from '../../../core/files/paths.js';
import type { Finding } from '../../../core/findings/finding.js';
import { withoutKnown } from '../../../core/findings/identity.js';
import { edgesOf } from '../../../core/graph/edges.js';
import { ontologyOf } from '../../../core/graph/ontology.js';
import { sortedUnique } from '../../../core/text/order.js';
import { findingsOf } from './findings.js';

/** A corpus, and all its findings. */
export interface Checked {
  corpus: Corpus;
  findings: Finding[];
}

function partOf(whole: Corpus, paths: Iterable<string>): Corpus {
  const { config, scope, read } = whole;
  const entries = sortedUnique(paths).flatMap((file) => {
    const facts = whole.files.get(file);
    return facts ? [[file, facts] as const] : [];
  });
  return new Corpus({ config, scope, read, files: new Map(entries), skipped: [] });
}

function linkedPaths({ file, facts }: Document): string[] {
  const targets = [...facts.includes.map(({ path }) => path), ...facts.links.map(({ target }) => target)];
  return targets.map((target) => tidyPath(`./${folderOf(file)}/${target.replace(/#.*/, '')}`));
}

/** The reason why a test is skipped may start with the id of a story. */
function namesIn(few: Corpus): string[] {
  return [
    ...edgesOf(few).map(({ to }) => to),
    ...few.documents.flatMap(({ translationOf }) => translationOf ?? []),
    ...few.code.flatMap(({ facts }) => facts.tests.flatMap(({ skip }) => skip?.reason?.split(':')[0] ?? [])),
  ];
}

/** What a few files name, with its tests; what names them; what shares their names; and what defines terms. */
function neighboursOf(few: Corpus, whole: Corpus): string[] {
  const { classes, properties } = ontologyOf(whole);
  const own = new Set(few.documents.flatMap(({ id, iri }) => [id ?? [], iri ?? []].flat()));
  const named = namesIn(few).map((name) => whole.byIri(name) ?? whole.byId(name));
  const namedIds = new Set(named.map((document) => document?.id));
  return [
    ...named,
    ...edgesOf(whole).filter(({ to, origin }) => own.has(to) || (origin === 'marker' && namedIds.has(to))),
    ...whole.documents.filter(({ id = '', iri = '' }) => own.has(id) || own.has(iri)),
    ...[...classes.values(), ...properties.values()].map(({ definedBy }) => definedBy),
  ]
    .flatMap((found) => found?.file ?? [])
    .concat(few.documents.flatMap(linkedPaths));
}

/**
 * The findings after an edit, at a cost that hardly grows with the repository. The rules run on the edited files and
 * their neighbours alone, before and after the edit. Whatever the first run gets wrong for want of the rest is taken
 * out of the second. Other files keep their findings until the full check, which has the last word.
 */
export async function preview(
  { corpus: whole, findings }: Checked,
  texts: ReadonlyMap<string, string>,
): Promise<Finding[]> {
  const edited = partOf(whole, texts.keys());
  const neighbours = [edited, await edited.with(texts)].flatMap((few) => neighboursOf(few, whole));
  const part = partOf(whole, [...texts.keys(), ...neighbours]);
  const isEdited = ({ file = '' }: Finding): boolean => texts.has(file);

  const known = findings.filter(isEdited);
  const before = (await findingsOf(part)).filter(isEdited);
  const after = (await findingsOf(await part.with(texts))).filter(isEdited);
  const [spurious, missed] = [withoutKnown(before, known), withoutKnown(known, before)];
  return [...findings.filter((finding) => !isEdited(finding)), ...withoutKnown(after, spurious), ...missed];
}
