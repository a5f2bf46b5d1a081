import { SaxesParser } from 'saxes';
import { ArqixError } from '../errors.js';
import { withoutBom } from '../text/lines.js';
import type { Outcome } from './outcome.js';

/** One `<testcase>`, as the runner wrote it. */
export interface ReportedCase {
  name: string;
  classname: string;
  /** Names of the `<testsuite>` elements around it, outermost first. */
  suites: string[];
  /** The `file` attribute, its own or that of a suite. It may be absolute. */
  file?: string;
  outcome: Exclude<Outcome, 'not-run'>;
  /** Why it failed or was skipped, in one line. */
  message?: string;
  /** The whole text of a failure. */
  detail?: string;
}

type Attributes = Record<string, string | undefined>;

// Runners copy a test's output into the report, with colour codes and other characters that XML forbids.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to drop
const FORBIDDEN = /(?:\x1b|&#27;|&#x1b;)\[[\d;]*m|[\0-\b\v\f\x0e-\x1f]|&#(?:27|x1b);/gi;
const STATUS: Record<string, ReportedCase['outcome']> = {
  fail: 'failed',
  failed: 'failed',
  skipped: 'skipped',
  disabled: 'skipped',
  notrun: 'skipped',
};

/** node:test escapes a quotation mark twice. */
function textOf(attribute: string | undefined): string {
  return (attribute ?? '').replaceAll('&quot;', '"').trim();
}

function firstLine(text: string | undefined): string | undefined {
  return text?.trim().split('\n', 1)[0]?.trim() || undefined;
}

function caseOf(attributes: Attributes, suites: Attributes[]): ReportedCase {
  const status = attributes.status?.toLowerCase() ?? '';
  return {
    name: textOf(attributes.name),
    classname: textOf(attributes.classname),
    suites: suites.map(({ name }) => textOf(name)),
    file: [...suites, attributes].findLast(({ file }) => file)?.file,
    outcome: (Object.hasOwn(STATUS, status) && STATUS[status]) || 'passed',
  };
}

/** The cases of a JUnit XML report, which may be none. Anything else is refused, with `file` in the message. */
export function parseJunit(xml: string, file: string): ReportedCase[] {
  const parser = new SaxesParser();
  const cases: ReportedCase[] = [];
  const open: string[] = [];
  const suites: Attributes[] = [];
  let [current, isTodo] = [undefined as ReportedCase | undefined, false];

  const refuse = (reason: string): never => {
    const message = `this is not a JUnit XML report: ${reason}; run the tests again with a JUnit reporter`;
    throw new ArqixError(message, { file, line: parser.line, column: parser.column + 1 });
  };
  const readText = (text: string): void => {
    if (current?.outcome === 'failed' && /^(failure|error)$/.test(open.at(-1) ?? ''))
      current.detail = (current.detail ?? '') + text;
  };
  parser.on('error', ({ message }) => refuse(message.replace(/^\d+:\d+: |\.$/g, '')));
  parser.on('text', readText);
  parser.on('cdata', readText);
  parser.on('opentag', ({ name, attributes }) => {
    const parent = open.at(-1);
    open.push(name);
    if (parent === undefined && !/^test(suites?|case)$/.test(name)) refuse(`its root element is <${name}>`);
    if (name === 'testsuite') suites.push(attributes);
    else if (name === 'testcase') {
      if (attributes.name === undefined) refuse('a <testcase> has no name');
      [current, isTodo] = [caseOf(attributes, suites), false];
      cases.push(current);
    } else if (current && parent === 'testcase') {
      // A test that is marked as still to do may fail without failing the run.
      isTodo ||= name === 'skipped' && attributes.type === 'todo';
      const fails = (name === 'failure' || name === 'error') && !isTodo;
      if (fails || (name === 'skipped' && (isTodo || current.outcome !== 'failed'))) {
        current.outcome = fails ? 'failed' : 'skipped';
        current.message = firstLine(textOf(attributes.message));
      }
    }
  });
  parser.on('closetag', ({ name }) => {
    open.pop();
    if (name === 'testsuite') suites.pop();
    if (name !== 'testcase' || !current) return;
    if (current.detail !== undefined) current.detail = current.detail.trim();
    current.message ??= firstLine(current.detail);
    current = undefined;
  });
  parser.write(withoutBom(xml).replace(FORBIDDEN, '').trimStart()).close();
  return cases;
}
