import { contributed } from '../../../core/contributions.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { catalogKindOf, type Document } from '../../../core/corpus/document.js';
import { isWithin, leavesFolder, tidyPath } from '../../../core/files/paths.js';
import { runRule } from '../../../core/findings/run-rules.js';
import { type Category, countBy } from '../category.js';
import type { Reason } from '../reasons.js';
import type { Survey } from '../survey.js';

/** The lint rules that find a fault of the inventory. What is off or suppressed for lint is so here too. */
const REASON_OF_RULE: Record<string, Reason> = {
  'DOC-002': 'parse_failure',
  'DOC-003': 'parse_failure',
  'DOC-004': 'parse_failure',
  'CLM-001': 'parse_failure',
  'LNT-002': 'duplicate_id',
  'LNT-001': 'dangling_reference',
  'LNT-003': 'dangling_reference',
  'LNT-010': 'dangling_reference',
  'ONT-003': 'dangling_reference',
  'REQ-LNK-003': 'dangling_reference',
  'REQ-LNK-004': 'dangling_reference',
  'TRC-001': 'dangling_reference',
  'FM-010': 'owner_mismatch',
  'SRC-006': 'mismatched_expected_result',
  'ASM-004': 'path_escape',
  'SRC-005': 'path_escape',
};

/** In the reports folder, only a document that a person wrote and gave an id is counted. */
function isReport(corpus: Corpus, file: string): boolean {
  if (!isWithin(file, corpus.config.reportsDir)) return false;
  const document = corpus.documentAt(file);
  return document?.id === undefined || document.meta('generated') === 'true';
}

async function reportLintFaults(survey: Survey): Promise<void> {
  const { corpus } = survey;
  for (const rule of await contributed(corpus.config, 'rules')) {
    const reason = REASON_OF_RULE[rule.id];
    for (const fault of reason ? await runRule(corpus, rule) : []) {
      if (fault.severity !== 'error') continue;
      const isMissing = reason === 'mismatched_expected_result' && /does not exist/.test(fault.message);
      survey.reportUnread(fault, fault.message, isMissing ? 'dangling_reference' : reason);
    }
  }
  const { scope } = corpus;
  for (const { path } of corpus.skipped)
    if (scope.holdsDocuments(path) || scope.leadsToDocuments(path)) survey.admits(path);
}

/** A document whose kind has a folder, but which lies in the folder of another kind. */
function reportStray(survey: Survey, { file, kind, location, translationOf }: Document): void {
  const { kinds } = survey.corpus.config;
  const own = kinds.filter((candidate) => catalogKindOf(candidate.class) === kind);
  const host = kinds.find(({ dir }) => isWithin(file, dir));
  if (translationOf || !host || own.length === 0 || own.some(({ dir }) => isWithin(file, dir))) return;
  const message = `this ${kind} lies in the folder of the kind \`${host.name}\`; move it to ${own[0]?.dir}/, or correct its type`;
  survey.report('owner_mismatch', location, message);
}

function sourcesOf(survey: Survey, documents: Document[]): Category {
  const records = documents
    .filter(({ kind }) => kind === 'source')
    .map((source) => {
      const { id = source.file, file } = source;
      // The record pins the copy's bytes, so the copy need not be an input: git may ignore it.
      const [copy, pinned] = [source.property('local-copy'), source.property('sha256')];
      const local_copy = copy && !leavesFolder(copy) ? tidyPath(copy) : null;
      return {
        id,
        file,
        digest: survey.take(file),
        uri: source.property('uri') ?? null,
        local_copy,
        sha256: pinned ?? null,
      };
    });
  return { owner: 'doc', records, totals: { with_local_copy: records.filter(({ local_copy }) => local_copy).length } };
}

function claimsOf(survey: Survey, documents: Document[]): Category {
  const records = documents.flatMap(({ id, file, facts }) =>
    facts.claims.map(({ line, attributes }, index) => {
      const iri = attributes['supported-by'];
      const source = iri === undefined ? undefined : survey.corpus.byIri(iri);
      const confidence = attributes.confidence ?? 'unstated';
      return {
        id: `${id ?? file}#${index + 1}`,
        file,
        line,
        digest: survey.take(file),
        source: source?.id ?? null,
        confidence,
      };
    }),
  );
  return { owner: 'doc', records, totals: countBy(records, ({ confidence }) => confidence) };
}

function tracedFilesOf(survey: Survey): Category {
  const markers = survey.corpus.markers.filter(({ file }) => !isReport(survey.corpus, file));
  const records = Object.entries(countBy(markers, ({ file }) => file)).map(([file, count]) => {
    return { id: file, file, digest: survey.take(file), markers: count };
  });
  return { owner: 'trace', records, totals: countBy(markers, ({ verb }) => verb) };
}

export async function documentCategories(survey: Survey): Promise<Record<string, Category>> {
  const { corpus } = survey;
  const documents = corpus.documents.filter(({ file }) => !isReport(corpus, file));
  await reportLintFaults(survey);
  for (const document of documents) reportStray(survey, document);
  const records = documents.map(({ id, file, kind, status }) => {
    return { id: id ?? file, file, digest: survey.take(file), kind, status: status ?? null };
  });
  return {
    documents: { owner: 'doc', records, totals: countBy(records, ({ kind }) => kind) },
    sources: sourcesOf(survey, documents),
    claims: claimsOf(survey, documents),
    traced_files: tracedFilesOf(survey),
  };
}
