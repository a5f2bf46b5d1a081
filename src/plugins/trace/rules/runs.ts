import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { groupBy, unique } from '../../../core/collections.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { resultsOf } from '../../../core/results/outcomes.js';
import { markerEvidenceOf } from '../../../core/state/evidence.js';
import { changesText, KEPT_FILE } from '../../../core/testing/kept-file.js';
import { sortedUnique } from '../../../core/text/order.js';

export const disagreementRule: Rule = defineRule({
  id: 'TRC-RUN-001',
  name: 'runner-disagrees',
  severity: 'error',
  groups: [],
  why: "In `arqix test`, the runner's exit code and its report disagree on whether a test failed, so one of them hides something.",
});

export const changedTreeRule: Rule = defineRule({
  id: 'TRC-RUN-002',
  name: 'changed-during-tests',
  severity: 'warning',
  groups: [],
  why: 'A file that git does not ignore was written while `arqix test` ran. No other command uses the results of that run.',
});

export const oldReportRule: Rule = defineRule({
  id: 'TRC-RUN-003',
  name: 'old-report',
  severity: 'warning',
  groups: ['results'],
  why: 'A JUnit report is older than a marked test that it holds, or than the code marked for the same requirement.',
  async check(corpus, report) {
    const results = await resultsOf(corpus);
    if (!results?.reports.some(({ file }) => file !== KEPT_FILE)) return;
    const reportOfCase = new Map(results.reports.flatMap(({ file, cases }) => cases.map((one) => [one, file])));
    const pairs = markerEvidenceOf(corpus).flatMap(({ requirement, implementedBy }) =>
      (results.requirements.get(requirement.id)?.markers ?? []).flatMap(({ marker, result }) =>
        unique(result?.cases.flatMap((one) => reportOfCase.get(one) ?? []) ?? []).map((file) => ({
          file,
          sources: [marker, ...implementedBy].map((source) => source.file),
        })),
      ),
    );
    const writtenAt = (file: string): number =>
      statSync(resolve(corpus.config.root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    for (const [file, own] of groupBy(pairs, (pair) => pair.file)) {
      if (file === KEPT_FILE) continue;
      const sources = sortedUnique(own.flatMap((pair) => pair.sources));
      const newer = sources.filter((source) => writtenAt(source) > writtenAt(file));
      if (newer.length > 0) report(at(file), `this report is older than ${changesText(newer)}; run the tests again`);
    }
  },
});

export const testRunRules: Rule[] = [disagreementRule, changedTreeRule, oldReportRule];
