import { defineCommand, Flags, strictFlag } from '../../../cli/command.js';
import { loadCorpus } from '../../../core/corpus/load.js';
import { countOf, gates } from '../../../core/findings/finding.js';
import { runRules } from '../../../core/findings/run-rules.js';
import { withResults } from '../../../core/results/settings.js';
import { markdownTable } from '../../../core/text/tables.js';
import { coverageJson, coverageOf, coverageSummary } from '../coverage.js';
import { coverageGiven, resultsOf } from '../results/outcomes.js';
import { requirementResultsJson, resultsJson, resultsLine } from '../results/present.js';

export default defineCommand({
  summary: 'Show which requirements are verified, planned or uncovered',
  description:
    'Fails when a functional requirement has no test, or a test of any requirement failed. Retired requirements count nowhere.',
  examples: [
    'arqix trace coverage',
    'arqix trace coverage --json',
    "arqix trace coverage --results 'reports/**/*.xml'",
  ],
  flags: {
    results: Flags.string({ summary: 'JUnit XML reports: files, folders or globs', helpValue: 'GLOB', multiple: true }),
    ...strictFlag,
  },
  async run(context) {
    const corpus = await loadCorpus(withResults(context.config, context.flags.results));
    const results = await resultsOf(corpus);
    const rows = coverageOf(corpus).map((row) => coverageGiven(row, results));
    const summary = coverageSummary(rows);
    const findings = await runRules(corpus, ['corpus', 'coverage', 'results']);
    const outcomeOf = (id: string): string | undefined => results?.requirements.get(id)?.outcome.replace('-', ' ');
    const table = markdownTable(
      ['requirement', 'kind', 'status', 'verified:', 'planned:', 'implemented:', ...(results ? ['result'] : [])],
      rows.map(({ requirement, status, verifiedBy, plannedBy, implementedBy }) => [
        requirement.id,
        requirement.requirementKind,
        status,
        verifiedBy.length,
        plannedBy.length,
        implementedBy.length,
        ...(results ? [outcomeOf(requirement.id)] : []),
      ]),
    );
    const totals = Object.entries(summary).map(
      ([kind, { verified, planned, uncovered, total }]) =>
        `${kind}: ${verified} verified, ${planned} planned, ${uncovered} uncovered, of ${total}`,
    );
    const closing = `coverage: ${countOf(findings, 'error')} error(s), ${countOf(findings, 'warning')} warning(s)`;
    return {
      text: [table, '', ...totals, ...(results ? [resultsLine(results)] : []), closing].join('\n'),
      data: {
        requirements: rows.map((row) => ({
          ...coverageJson(corpus, row),
          ...requirementResultsJson(results, row.requirement.id),
        })),
        summary,
        results: results && resultsJson(results),
      },
      findings,
      failed: gates(findings, context.flags.strict),
    };
  },
});
