import type { Config } from '../../../core/config/config.js';
import { loadCorpus } from '../../../core/corpus/load.js';
import { stopAt } from '../../../core/errors.js';
import type { Write } from '../../../core/files/plan.js';
import { readBytes } from '../../../core/files/read.js';
import type { Finding } from '../../../core/findings/finding.js';
import { withResults } from '../../../core/results/settings.js';
import { sharedRequirementIds } from '../../trace/index.js';
import { frameScript, graphScript, mathsStyleSheet, searchLibrary, styleSheet } from './assets.js';
import { type Bodies, bodiesOf } from './body/bodies.js';
import type { SearchRecord } from './browser-data.js';
import { dataScript, urlOf } from './html.js';
import type { Entry } from './model/entries.js';
import { graphData } from './model/graph.js';
import { kindName } from './model/names.js';
import { readSite } from './model/read-site.js';
import type { Site } from './model/site.js';
import { type SiteFile, writeSite } from './output.js';
import { attributesOf } from './pages/attributes.js';
import { codePages } from './pages/code.js';
import { documentPage } from './pages/document.js';
import { framer, type Page } from './pages/frame.js';
import { graphPage } from './pages/graph.js';
import { languagePages, listPages } from './pages/lists.js';
import { matrixPages } from './pages/matrix.js';
import { overviewPage } from './pages/overview.js';
import { sourcePages } from './pages/sources.js';
import { specificationPages } from './pages/specification.js';

export interface BuildOptions {
  /** A repository path. */
  out: string;
  /** Left out for every language. */
  language?: string;
  /** JUnit reports, in place of the configured ones. */
  results?: string[];
  dryRun?: boolean;
}

export interface Build {
  pages: number;
  changes: Write[];
  findings: Finding[];
}

function searchRecords(site: Site, bodies: Bodies): SearchRecord[] {
  return site.entries.map((entry) => ({
    url: urlOf(entry.page),
    name: entry.document.id ?? '',
    title: entry.title,
    kind: kindName(entry.kind) + (entry.language === site.language ? '' : ` · ${entry.language}`),
    text: [bodies.of(entry).text, ...attributesOf(entry).map(([, value]) => value)].join(' · '),
  }));
}

async function outdatedTranslations({ corpus, entries }: Site): Promise<Set<Entry>> {
  if (!entries.some(({ document }) => document.translationOf)) return new Set();
  const standings = await (await import('../../report/index.js')).translationStandings(corpus);
  const outdated = new Set(
    standings.flatMap(({ status, translation }) => (status === 'outdated' && translation) || []),
  );
  return new Set(entries.filter(({ document }) => outdated.has(document)));
}

// arqix:implements REQ-SITE-01
export async function buildSite(
  config: Config,
  { out, language, results, dryRun = false }: BuildOptions,
): Promise<Build> {
  const corpus = await loadCorpus(withResults(config, results), { cache: dryRun ? 'read' : 'update' });
  const site = await readSite(corpus, language);
  const { faults } = site;
  const shared = await sharedRequirementIds(corpus);
  stopAt(shared.filter(({ severity }) => severity === 'error'));
  const bodies = await bodiesOf(site);
  const outdated = await outdatedTranslations(site);
  const pages: Page[] = [
    overviewPage(site, bodies),
    ...specificationPages(site, bodies),
    ...matrixPages(site),
    graphPage(),
    ...codePages(site),
    ...sourcePages(site, bodies),
    ...(site.runs.length + faults.runs.length > 0 ? (await import('./pages/runs.js')).runPages(site) : []),
    ...(site.missions.length > 0 ? (await import('./pages/board.js')).boardPages(site) : []),
    ...listPages(site),
    ...languagePages(site),
    ...site.entries.map((entry) => documentPage(site, bodies, entry, outdated.has(entry))),
  ];
  const framed = framer(site, pages);
  const graph = await graphData(site, site.coverage, site);
  const files = new Map<string, SiteFile>([
    ...pages.map((page): [string, SiteFile] => [page.path, framed(page)]),
    ['assets/site.css', { make: styleSheet }],
    ['assets/site.js', { make: frameScript }],
    ['assets/graph.js', { make: graphScript }],
    ['assets/minisearch.js', { make: searchLibrary }],
    ['data/graph.js', { make: () => dataScript('arqixGraph', graph) }],
    ['data/search.js', { make: () => dataScript('arqixSearch', searchRecords(site, bodies)) }],
    // GitHub Pages would drop folders that begin with a dot or an underscore.
    ['.nojekyll', { make: () => '' }],
  ]);
  if (bodies.hasMaths) files.set('assets/maths.css', { make: mathsStyleSheet });
  for (const [path, file] of bodies.attachments)
    files.set(path, { make: () => readBytes(corpus.config.root, file) ?? '' });
  const changes = await writeSite(corpus, out, files, dryRun);
  if (!dryRun) bodies.saveCache();
  const findings = [
    shared,
    faults.documents.map((finding): Finding => ({ ...finding, severity: 'warning' })),
    faults.reports,
    faults.runs,
    ...faults.missions.values(),
    bodies.findings,
  ].flat();
  return { pages: pages.length, changes, findings };
}
