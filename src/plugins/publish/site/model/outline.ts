import { createHash } from 'node:crypto';
import { isMarkdown } from '../../../../core/corpus/corpus.js';
import type { FileFacts } from '../../../../core/corpus/file-facts.js';
import type { Site } from './site.js';
import { traceOf } from './trace.js';

export function digestOf(value: unknown): string {
  return createHash('sha1').update(JSON.stringify(value)).digest('hex');
}

/** Less what rewording changes and no page shows: the sentence, which pages take from the body, and places in the text. */
function outlineOf(facts: FileFacts): unknown {
  if (!isMarkdown(facts)) return facts.markers;
  const { frontmatter, heading, markers, links, includes, claims, references } = facts;
  return [
    frontmatter,
    heading?.text,
    markers,
    links.map(({ target }) => target),
    includes.map(({ path }) => path),
    claims.map(({ attributes }) => attributes),
    references.map(({ iri }) => iri),
  ];
}

/** Covers all that documents' pages, code pages, the lists and the matrix show, except the bodies of documents. */
export function outlineDigest(site: Site): string {
  const { corpus, entries, runs, results } = site;
  const { rows, outcomeOf } = traceOf(site);
  return digestOf([
    corpus.config.text,
    [...corpus.files].map(([file, facts]) => [file, outlineOf(facts)]),
    entries.map(({ document, path, language, kind }) => [document.file, path, language, kind]),
    corpus.documents.flatMap(({ item, facts }) => (item ? [outlineOf(facts)] : [])),
    corpus.markers.filter(({ file }) => site.isHeldOut(file)),
    runs.map(({ id, state, startedAt, brief }) => [id, state, startedAt, brief]),
    rows.map(({ state, coverage }) => [state, coverage.checks, state === 'suspect' && coverage.reasons]),
    [...site.rewordings],
    site.faults.documents,
    site.faults.reports.length,
    results && corpus.markers.map((marker) => outcomeOf(marker)),
  ]);
}
