import { defineCommand, strictFlag } from '../../../cli/command.js';
import { countOf, gates } from '../../../core/findings/finding.js';
import { runRules } from '../../../core/findings/run-rules.js';
import { markdownTable } from '../../../core/text/tables.js';
import { coverageJson, coverageOf, coverageSummary } from '../coverage.js';

export default defineCommand({
  summary: 'Show which requirements are verified, planned or uncovered',
  description: 'Fails when a functional requirement has no test. Retired requirements count nowhere.',
  examples: ['arqix trace coverage', 'arqix trace coverage --json'],
  flags: strictFlag,
  async run(context) {
    const corpus = await context.corpus();
    const rows = coverageOf(corpus);
    const summary = coverageSummary(rows);
    const findings = await runRules(corpus, ['corpus', 'coverage']);
    const table = markdownTable(
      ['requirement', 'kind', 'status', 'verified:', 'planned:', 'implemented:'],
      rows.map(({ requirement, status, verifiedBy, plannedBy, implementedBy }) => [
        requirement.id,
        requirement.requirementKind,
        status,
        verifiedBy.length,
        plannedBy.length,
        implementedBy.length,
      ]),
    );
    const totals = Object.entries(summary).map(
      ([kind, { verified, planned, uncovered, total }]) =>
        `${kind}: ${verified} verified, ${planned} planned, ${uncovered} uncovered, of ${total}`,
    );
    const closing = `coverage: ${countOf(findings, 'error')} error(s), ${countOf(findings, 'warning')} warning(s)`;
    return {
      text: [table, '', ...totals, closing].join('\n'),
      data: { requirements: rows.map((row) => coverageJson(corpus, row)), summary },
      findings,
      failed: gates(findings, context.flags.strict),
    };
  },
});
