import { stripVTControlCharacters } from 'node:util';
import { defineCommand, strictFlag } from '../../../cli/command.js';
import { ArqixError } from '../../../core/errors.js';
import { at, type Finding, gates, type Location } from '../../../core/findings/finding.js';
import type { Rule } from '../../../core/findings/rule.js';
import { runRule, runRules } from '../../../core/findings/run-rules.js';
import { type Results, resultsOf } from '../../../core/results/outcomes.js';
import { coverageOf } from '../../../core/state/state.js';
import { stateCountsText } from '../../../core/state/states.js';
import { changesText } from '../../../core/testing/kept-file.js';
import { forgetKeptRun, keepRun } from '../../../core/testing/kept-run.js';
import { setLastRun } from '../../../core/testing/last-run.js';
import { requireTestPlan } from '../../../core/testing/required-plan.js';
import type { TestRun } from '../../../core/testing/run.js';
import { changesBetween, treeState } from '../../../core/testing/tree-state.js';
import { runTestsIn } from '../../../core/testing/working-tree.js';
import { printable } from '../../../core/text/terminal.js';
import { coverageJson } from '../coverage.js';
import { requirementResultsJson, resultsJson } from '../results/present.js';
import { stateTable } from '../results/state-table.js';
import { changedTreeRule, disagreementRule } from '../rules/runs.js';
import { sharedRequirementIds } from '../shared-ids.js';

function countsOf({ cases }: TestRun): Record<'passed' | 'failed' | 'skipped', number> {
  const count = (wanted: string): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}

// arqix:implements REQ-EVIDENCE-23
function disagreementIn(run: TestRun): string | undefined {
  const { failed } = countsOf(run);
  if (failed > 0 === (run.process.status !== 0)) return undefined;
  return `the test command ${run.process.fate}, though its report holds ${failed > 0 ? 'a' : 'no'} failure`;
}

export default defineCommand({
  summary: "Run the project's tests, and show the state of each requirement",
  description: [
    "Runs `[tests] build` and `command`. Fails if a test failed, or the runner's exit code and its report disagree. Other commands use the results until a file changes.",
    "The runner's output goes to stderr. A failed test gives exit code 1, marked or not. A failed build, or a run without any test, gives 2.",
    "JSON: the rows of `trace coverage`, the counts `tests`, the runner's `exit_code`, and `kept`.",
  ].join('\n\n'),
  examples: ['arqix test', 'arqix test --json'],
  flags: strictFlag,
  async run({ config, corpus: load, flags }) {
    const plan = requireTestPlan(config);
    const commandKey = config.locate(...plan.key);
    forgetKeptRun(config);
    const tree = treeState(config.root);
    const corpus = await load();
    const run = await runTestsIn(config.root, plan, (output) =>
      process.stderr.write(printable(stripVTControlCharacters(String(output)))),
    );
    if (run.broken || run.cases.length === 0) {
      const fault = run.broken ?? `the test command ${run.process.fate} and ran no test`;
      const where = run.unbuilt ? config.locate('tests', 'build') : commandKey;
      throw new ArqixError(`${fault}; mend what its output names, or the command`, where);
    }

    const counts = countsOf(run);
    const disagreement = disagreementIn(run);
    const written = changesBetween(tree, treeState(config.root, tree), 'writes');
    const change = written.length > 0 ? `${changesText(written)} changed while the tests ran` : undefined;
    // A failure is worth keeping whatever the exit code says.
    const unused = change ?? (counts.failed === 0 ? disagreement : undefined);
    const ended = { cases: run.cases };
    keepRun(config, unused ? { unused } : ended, tree);
    setLastRun(corpus, ended);

    const raise = async (rule: Rule, where: Location, message: string | undefined): Promise<Finding[]> =>
      message ? runRule(corpus, { ...rule, check: (_, report) => report(where, message) }) : [];
    const findings = [
      ...(await sharedRequirementIds(corpus)),
      ...(await runRules(corpus, ['corpus', 'results'])),
      ...(await raise(
        disagreementRule,
        commandKey,
        disagreement && `${disagreement}; look for the cause in its output`,
      )),
      ...(await raise(
        changedTreeRule,
        at(written[0] ?? ''),
        change && `${change}, so no other command will use these results; have git ignore what the tests write`,
      )),
    ];
    const [results, rows] = [(await resultsOf(corpus)) as Results, await coverageOf(corpus)];
    const tests = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
    return {
      text: [stateTable(rows), '', `tests: ${tests.join(', ')}`, `requirements: ${stateCountsText(rows)}`].join('\n'),
      data: {
        requirements: rows.map((row) => ({
          ...coverageJson(corpus, row),
          ...requirementResultsJson(results, row.requirement.id),
        })),
        tests: counts,
        exit_code: run.process.status,
        kept: unused === undefined,
        results: resultsJson(results),
      },
      findings,
      failed: counts.failed > 0 || disagreement !== undefined || gates(findings, flags.strict),
    };
  },
});
