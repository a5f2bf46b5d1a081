import type { Marker } from '../annotations/annotation.js';
import type { SourceLine } from './comments.js';
import type { TestCase } from './language.js';

// Which test or function a comment belongs to. Lines count from 1.

/** The first line with code at or below `line`, and whether a commented-out test stands before it. */
export function codeBelow(
  lines: SourceLine[],
  line: number,
  testOpening: RegExp,
): { line?: number; afterGap: boolean; shadowed: boolean } {
  let [afterGap, shadowed] = [false, false];
  for (let at = line; at <= lines.length; at++) {
    const { hasCode, comment } = lines[at - 1] as SourceLine;
    if (hasCode) return { line: at, afterGap, shadowed };
    if (comment === undefined) afterGap = true;
    else shadowed ||= testOpening.test(comment) || testOpening.test(`#${comment}`);
  }
  return { afterGap, shadowed };
}

/** The test that is declared directly below a comment, or else the innermost one whose body holds it. */
export function owningTest(
  lines: SourceLine[],
  line: number,
  tests: TestCase[],
  testOpening: RegExp,
): TestCase | undefined {
  const below = codeBelow(lines, line, testOpening);
  if (below.shadowed) return undefined;
  const codeLine = below.line ?? 0;
  return (
    tests.find((test) => test.firstLine <= codeLine && codeLine <= test.line) ??
    tests.findLast((test) => !test.isSuite && test.line <= line && line <= test.lastLine)
  );
}

export function testsInside(suite: TestCase, tests: TestCase[]): TestCase[] {
  return tests.filter(
    (test) => test.suites.length > suite.suites.length && suite.line <= test.line && test.line <= suite.lastLine,
  );
}

export function attachToTest(marker: Marker, test: TestCase | undefined, tests: TestCase[]): void {
  if (test) {
    marker.test = test.name;
    if (test.suites.length > 0) marker.suites = test.suites;
    if (test.isSuite) marker.onSuite = true;
  }
  if (marker.verb !== 'verifies') return;
  if (!test) marker.inactive = 'detached';
  else if (test.isSuite ? testsInside(test, tests).every((inner) => inner.isSuite || inner.skip) : test.skip)
    marker.inactive = 'skipped';
}

const SCANNED_TEST =
  /^(?:TEST\w*\(|@Test\b|@test |\[(?:Fact|Theory|Test\w*)\b|(?:def|fun|func|void|function) test|test\w*\(\)|x?(?:it|test|describe) ?[("'])/;
const SCANNED_SKIP =
  /@(?:Ignore|Disabled)\b|\[Ignore\b|\bSkip\s*=|\bDISABLED_|^\s*(?:xit|xdescribe|skip|pending)\b|\bskip: /;

/** Without a grammar there are no test names. A marker counts if live code follows that is not plainly skipped. */
export function attachByText(marker: Marker, lines: SourceLine[], text: string[]): void {
  if (marker.verb !== 'verifies') return;
  const below = codeBelow(lines, marker.line, SCANNED_TEST);
  if (below.shadowed || below.line === undefined) {
    marker.inactive = 'detached';
    return;
  }
  const isAttribute = (line: number): boolean => /^\s*(@\w+(\(.*\))?|\[.*\])\s*$/.test(text[line - 1] ?? '');
  let [first, last] = [marker.line, below.line];
  while (isAttribute(first - 1)) first--;
  while (isAttribute(last)) last++;
  const heading = text.slice(first - 1, last).filter((_, index) => lines[first - 1 + index]?.hasCode);
  if (heading.some((line) => SCANNED_SKIP.test(line))) marker.inactive = 'skipped';
}
