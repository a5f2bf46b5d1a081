import { unique } from '../../../core/collections.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Finding } from '../../../core/findings/finding.js';
import { runRules } from '../../../core/findings/run-rules.js';
import { hasReviews } from '../../../core/reviews/location.js';
import type { Coverage } from '../../../core/state/state.js';
import { stateCountsText } from '../../../core/state/states.js';
import { counted } from '../../../core/text/lines.js';
import { groupedRows } from '../../trace/index.js';
import { inWords } from '../site/model/names.js';
import { readSite } from '../site/model/read-site.js';
import type { Site } from '../site/model/site.js';
import { requirementsIn, volumesOf } from '../site/model/specification.js';
import { changeTables } from './change-tables.js';
import { openTables } from './open-tables.js';
import { type Provenance, provenanceOf, treeText } from './provenance.js';
import { isShown, type ReportTable } from './table.js';
import { evidenceTables, hazardTable, matrixTables } from './trace-tables.js';

/** An error in one of these puts the trace in doubt, so it keeps a release from passing. Sentence style does not. */
const RULE_GROUPS = ['corpus', 'run', 'frontmatter', 'trace-scan', 'levels', 'results', 'suspect', 'checks'];

export interface Chapter {
  title: string;
  lead?: string;
  tables: ReportTable[];
}

export interface Release {
  site: Site;
  title: string;
  /** The stamp, the tag or the commit. */
  name: string;
  provenance: Provenance;
  facts: [name: string, value: string][];
  hasPassed: boolean;
  verdict: string;
  /** All that are in force, withheld ones too. */
  inForce: Coverage[];
  levels: [string, Coverage[]][];
  /** Those that are published, in the order of the specification. */
  rows: Coverage[];
  errors: Finding[];
  /** What a reader meets before the specification, and after it. */
  before: Chapter[];
  after: Chapter[];
}

function verdictOf(inForce: Coverage[], errors: Finding[]): Pick<Release, 'hasPassed' | 'verdict'> {
  const open = inForce.filter(({ state }) => state !== 'passed');
  if (inForce.length === 0) return { hasPassed: false, verdict: 'No requirement is in force.' };
  const requirements =
    open.length === 0
      ? `Every requirement in force has passed, ${inForce.length} in all.`
      : `${open.length} of ${counted(inForce.length, 'requirement')} in force ${open.length === 1 ? 'has' : 'have'} not passed: ${stateCountsText(open)}.`;
  const findings = errors.length > 0 ? [`The trace has ${counted(errors.length, 'error')}.`] : [];
  // What keeps the release from passing comes first.
  const sentences = open.length > 0 ? [requirements, ...findings] : [...findings, requirements];
  return { hasPassed: open.length + errors.length === 0, verdict: sentences.join(' ') };
}

function factsOf(site: Site, provenance: Provenance, withheld: number): Release['facts'] {
  const { commit, date, version, results } = provenance;
  const reports = results.map(({ file, sha256, cases }) => `${file}, ${counted(cases, 'case')}\nSHA-256 ${sha256}`);
  return [
    ['Commit', commit ? `${commit}, of ${date}` : 'None'],
    ['Working tree', treeText(provenance, (file) => site.withholds(file))],
    ['Test results', reports.join('\n') || 'None were given'],
    ...(hasReviews(site.corpus.config) ? [] : [['Reviews', 'None are recorded, so no link can show as suspect']]),
    ...(withheld > 0 ? [['Withheld', `${counted(withheld, 'requirement')}: counted, but not shown`]] : []),
    ['Made by', `arqix ${version}`],
  ] as Release['facts'];
}

const shown = (chapters: Chapter[]): Chapter[] =>
  chapters
    .map((chapter) => ({ ...chapter, tables: chapter.tables.filter(isShown) }))
    .filter(({ tables }) => tables.length > 0);

// arqix:implements REQ-LEVELS-05
export async function releaseOf(
  corpus: Corpus,
  { out, since, stamp }: { out: string; since?: string; stamp?: string },
): Promise<Release> {
  const site = await readSite(corpus, undefined);
  const provenance = provenanceOf(corpus.config, site.results?.reports ?? [], out);
  const inForce = site.coverage.filter(({ state }) => state !== 'retired');
  const published = volumesOf(site).flatMap((volume) => requirementsIn(site, volume).map(({ coverage }) => coverage));
  const rows = [...new Set(published)].filter(({ state }) => state !== 'retired');
  // What looks like a requirement and was not read as one has no state that could fail. A marker keeps its grade.
  const { documents: faults } = site.faults;
  const isUnread = (finding: Finding): boolean => faults.includes(finding) && finding.code !== 'TRC-001';
  const findings = unique([...faults, ...(await runRules(corpus, RULE_GROUPS))]).map(
    (finding): Finding => (isUnread(finding) ? { ...finding, severity: 'error' } : finding),
  );
  const errors = findings.filter(({ severity }) => severity === 'error');
  return {
    site,
    title: site.title,
    name: stamp ?? (provenance.tags.join(', ') || provenance.commit?.slice(0, 12)) ?? 'uncommitted',
    provenance,
    facts: factsOf(site, provenance, inForce.length - rows.length),
    ...verdictOf(inForce, errors),
    inForce,
    levels: groupedRows(corpus, inForce).map(([name, members]) => [inWords(name), members]),
    rows,
    errors,
    before: shown([
      { title: 'Open items', tables: openTables(site, corpus, rows, findings) },
      ...(since === undefined ? [] : [await changeTables(site, corpus, since)]),
    ]),
    after: shown([
      { title: 'Traceability', tables: [hazardTable(site), ...matrixTables(site, rows)] },
      { title: 'Evidence', tables: evidenceTables(site, rows) },
    ]),
  };
}
