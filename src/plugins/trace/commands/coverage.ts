import { Args, defineCommand, Flags, resultsFlag, strictFlag } from '../../../cli/command.js';
import { ArqixError } from '../../../core/errors.js';
import { countOf, gates } from '../../../core/findings/finding.js';
import { runRules } from '../../../core/findings/run-rules.js';
import { levelsOf } from '../../../core/graph/levels.js';
import { resultsOf } from '../../../core/results/outcomes.js';
import { coverageOf } from '../../../core/state/state.js';
import { STATES, type State, stateCountsText } from '../../../core/state/states.js';
import { useOneOf } from '../../../core/text/suggest.js';
import { coverageJson, coverageSummary, groupedRows } from '../coverage.js';
import { partNamed } from '../part.js';
import { requirementResultsJson, resultsJson } from '../results/present.js';
import { stateTable } from '../results/state-table.js';
import { CHECKS_GROUP } from '../rules/checks.js';
import { LEVELS_GROUP } from '../rules/levels.js';
import { sharedRequirementIds } from '../shared-ids.js';

function statesNamed(lists: string[]): State[] {
  return lists
    .flatMap((list) => list.split(','))
    .map((word) => {
      const state = STATES.find((known) => known === word.trim());
      if (!state) throw new ArqixError(`\`${word}\` is no state${useOneOf(word, STATES)}`);
      return state;
    });
}

function countsOf(rows: readonly { state: State }[]): object {
  return Object.fromEntries(STATES.map((state) => [state, rows.filter((row) => row.state === state).length]));
}

export default defineCommand({
  summary: 'Show the state of each requirement',
  description: [
    'Fails when a functional requirement has no test, a test or recorded check of any requirement failed, two requirements share an id, or the levels have a gap. Retired requirements count nowhere.',
    '',
    'JSON:',
    '- `requirements: [{id, kind, story, state, reasons, status, verified_by, planned_by, implemented_by}]`. The last three list `file:line`, and a reason is `{message, file, line}`.',
    '- `states`, a count for each state; and `summary: {KIND: {verified, planned, uncovered, total}}`.',
    '- With levels: `levels`, and in each row `level`, `parents` and `children`.',
    '- With test results, in each row: `results: {passed, failed, skipped, not_run}`, lists of test names; and `outcome`, which is `failed` if a test failed, else `passed` if one passed, else `skipped` or `not-run`, and null if retired.',
    '- With test results, at the top: `results: {files, summary, unmatched_markers, ambiguous_markers, unmatched_cases}`.',
    '',
    "`status` comes from arqix 0.3 and is coarser than `state`. It is `retired`; `verified` with a live test that was not skipped, if none failed; `planned` with other markers, so also after a failure; or `uncovered`. It ignores reviews, and tests without a result. A recorded check counts as a test, and a parent has its worst child's status.",
  ].join('\n'),
  examples: [
    'arqix trace coverage',
    'arqix trace coverage --json',
    'arqix trace coverage 002-proxy-media',
    "arqix trace coverage --results 'reports/**/*.xml' --state failed,not-run",
  ],
  args: { id: Args.string({ description: 'Look only at the requirements of this feature, story or task' }) },
  flags: {
    ...resultsFlag,
    state: Flags.string({
      summary: 'List only requirements in these states; totals, findings and the exit code stay those of all',
      helpValue: 'STATE,STATE',
      multiple: true,
    }),
    ...strictFlag,
  },
  async run({ corpus: load, args, flags }) {
    const wanted: readonly State[] = flags.state ? statesNamed(flags.state) : STATES;
    const corpus = await load();
    const part = args.id === undefined ? undefined : partNamed(corpus, args.id);
    const results = await resultsOf(corpus);
    const rows = (await coverageOf(corpus)).filter(({ requirement }) => part?.has(requirement) ?? true);
    const listed = rows.filter(({ state }) => wanted.includes(state));
    const all = [
      ...(await sharedRequirementIds(corpus)),
      ...(await runRules(corpus, ['corpus', 'coverage', 'results', LEVELS_GROUP, CHECKS_GROUP])),
    ];
    const findings = part?.findingsAmong(all) ?? all;
    const inForce = rows.filter(({ state }) => state !== 'retired');
    const groups = groupedRows(corpus, inForce);
    const totals = groups.map(([name, members]) => `${name}: ${stateCountsText(members)}, of ${members.length}`);
    const hasLevels = levelsOf(corpus).length > 0;
    const table = stateTable(
      hasLevels ? groupedRows(corpus, listed).flatMap(([, members]) => members) : listed,
      hasLevels,
    );
    const closing = `coverage: ${countOf(findings, 'error')} error(s), ${countOf(findings, 'warning')} warning(s)`;
    return {
      text: [table, '', ...totals, closing].join('\n'),
      data: {
        requirements: listed.map((row) => ({
          ...coverageJson(corpus, row),
          ...requirementResultsJson(results, row.requirement.id),
        })),
        summary: coverageSummary(rows),
        states: countsOf(rows),
        levels: hasLevels ? groups.map(([level, members]) => ({ level, states: countsOf(members) })) : undefined,
        results: results && resultsJson(results),
      },
      findings,
      failed: gates(findings, flags.strict),
    };
  },
});
