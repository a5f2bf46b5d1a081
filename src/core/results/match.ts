import { testsInside } from '../code/attach.js';
import { groupBy } from '../collections.js';
import type { Corpus, PlacedMarker } from '../corpus/corpus.js';
import type { ReportedCase } from './junit.js';
import { type DeclaredTest, enclosingReadingsOf, readingsOf } from './names.js';
import { type Outcome, overallOutcome, worstOutcome } from './outcome.js';
import { TestIndex } from './test-index.js';

export interface TestResult {
  test: DeclaredTest;
  outcome: Outcome;
  /** What the outcome rests on: one case for each parameter, subtest or run. */
  cases: ReportedCase[];
  /** Other tests that the report does not tell apart from this one. They share their worst result. */
  ambiguousWith: DeclaredTest[];
}

export interface MatchedResults {
  /** One for each test and each suite (`test.isSuite`) in the code, in order of path and line. */
  tests: TestResult[];
  /** Cases that belong to no test in the code. */
  unmatched: ReportedCase[];
  /** The result of the test or suite that a marker is on. `undefined` if it is on none whose name is known. */
  ofMarker(marker: PlacedMarker): TestResult | undefined;
}

interface Hit {
  reported: ReportedCase;
  rivals: DeclaredTest[];
  /** The case is the test's own, and not that of something unnamed inside it. */
  isOwn: boolean;
}

/** What go-junit-report calls the one case of a package that does not compile. */
const GO_PACKAGE_FAULT = /^\[(build|setup) failed\]$/;

/** A runner reports a file that it could not load, or that ran no test, as a case with the file's name. */
function filesReportedBy({ name, classname }: ReportedCase, index: TestIndex): string[] {
  if (GO_PACKAGE_FAULT.test(name)) return index.filesOfPackage(classname);
  if (index.isPath(name)) return index.filesAt(name);
  return classname === '' && /^[\w.]+$/.test(name) ? index.filesAt(`${name.replaceAll('.', '/')}.py`) : [];
}

function hitOf(reported: ReportedCase, index: TestIndex): Hit | undefined {
  const rivals = index.find(readingsOf(reported), reported);
  if (rivals.length > 0) return { reported, rivals, isOwn: true };
  if (index.isPath(reported.name)) return undefined;
  for (const readings of enclosingReadingsOf(reported)) {
    const holders = index.find(readings, reported, { enclosing: true });
    if (holders.length > 0) return { reported, rivals: holders, isOwn: false };
  }
  return undefined;
}

function outcomeOf(hits: Hit[]): Outcome {
  const [clear, shared] = [
    hits.filter(({ rivals }) => rivals.length === 1),
    hits.filter(({ rivals }) => rivals.length > 1),
  ];
  const outcomes: Outcome[] = clear.map(({ reported }) => reported.outcome);
  if (shared.length === 0) return overallOutcome(outcomes);
  // With fewer cases than tests of that name, one of them did not run, and it may be this one.
  const isShort = shared.some(({ rivals }) => shared.length < rivals.length);
  const worst = worstOutcome([...shared.map(({ reported }) => reported.outcome), isShort ? 'not-run' : 'passed']);
  return overallOutcome([...outcomes, worst]);
}

/** The results of one file's tests. `ofFile` are cases that stand for the whole file. */
function resultsIn(tests: DeclaredTest[], hits: Map<DeclaredTest, Hit[]>, ofFile: ReportedCase[]): TestResult[] {
  const holders = tests.filter((test) => hits.has(test));
  return tests.map((test) => {
    const members = [test, ...(testsInside(test, tests) as DeclaredTest[])].map((member) => hits.get(member) ?? []);
    const own = members.flat();
    // A suite whose set-up fails takes its tests with it. A skip, or a parent test's failure, explains only an absence.
    const inherited = holders
      .filter((holder) => testsInside(holder, [test]).length > 0)
      .flatMap((holder) =>
        (hits.get(holder) ?? []).filter(({ isOwn, reported: { outcome } }) => {
          const wasCutShort = holder.isSuite && own.every(({ reported }) => reported.outcome !== 'passed');
          return isOwn && outcome !== 'passed' && (own.length === 0 || wasCutShort);
        }),
      )
      .map(({ reported }) => reported)
      .concat(
        ofFile.filter(
          ({ outcome }) => outcome !== 'passed' && own.every(({ reported }) => reported.outcome !== 'passed'),
        ),
      );
    return {
      test,
      outcome: overallOutcome([...members.map(outcomeOf), ...inherited.map(({ outcome }) => outcome)]),
      cases: [...own.map(({ reported }) => reported), ...inherited],
      ambiguousWith: [...new Set(own.flatMap(({ rivals }) => (rivals.length > 1 ? rivals : [])))].filter(
        (rival) => rival !== test && (rival.file !== test.file || testsInside(test, [rival]).length === 0),
      ),
    };
  });
}

/** Joins reported cases to the tests that the code declares, traced or not. */
export function matchResults({ code }: Pick<Corpus, 'code'>, cases: readonly ReportedCase[]): MatchedResults {
  const declared = code.flatMap(({ file, facts }) => facts.tests.map((test): DeclaredTest => ({ ...test, file })));
  const index = new TestIndex(declared);
  const hits = new Map<DeclaredTest, Hit[]>();
  const ofFiles = new Map<string, ReportedCase[]>();
  const unmatched: ReportedCase[] = [];
  for (const reported of cases) {
    const files = filesReportedBy(reported, index);
    const hit = files.length > 0 && index.isPath(reported.name) ? undefined : hitOf(reported, index);
    if (hit) for (const test of hit.rivals) hits.get(test)?.push(hit) ?? hits.set(test, [hit]);
    else if (files.length === 0) unmatched.push(reported);
    else for (const file of files) ofFiles.set(file, [...(ofFiles.get(file) ?? []), reported]);
  }

  const byFile = new Map(
    [...groupBy(declared, ({ file }) => file)].map(([file, tests]) => [
      file,
      resultsIn(tests, hits, ofFiles.get(file) ?? []),
    ]),
  );
  return {
    tests: [...byFile.values()].flat(),
    unmatched,
    ofMarker: ({ file, line, test: name, suites = [] }) =>
      byFile
        .get(file)
        ?.find(
          ({ test }) => test.name === name && test.lastLine >= line && test.suites.join('\n') === suites.join('\n'),
        ),
  };
}
