import { type Change, unmatched } from '../change.js';
import { definedName, valuesOf } from '../code/expressions.js';
import { type Statement, subtreeOf } from '../code/statements.js';
import { type Assertion, assertionsIn } from './assertions.js';
import { liesInSkippedTest, owningTest, testNameOf } from './declarations.js';
import { STRENGTH } from './matchers.js';
import { groupsIn, type Row, rowsIn } from './rows.js';

// A test may be renamed, moved, merged into a table or rewritten for another library.
// What must survive is each check: its values, compared at least as strictly as before.

const holdsAll = (values: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((value) => values.includes(value));

const valuesIn = ({ inputs, setUp, expected }: Assertion): string[] => [...inputs, ...setUp, ...expected];

/** Whether every result that passes `next` also passes `old`, as far as their values tell. */
function implies(next: Assertion, old: Assertion, expected: string[]): boolean {
  if (next.strength < old.strength || next.guards > old.guards || next.adjustments > old.adjustments) return false;
  if (next.hasLiteralSubject && old.calls.length > 0) return false;
  if (liesInSkippedTest(next.statement) && !liesInSkippedTest(old.statement)) return false;
  if (
    old.strength === STRENGTH.close &&
    Math.abs(Number(next.expected[0]) - Number(expected[0])) + next.tolerance <= old.tolerance
  )
    return true;
  if (old.kind === 'above' || old.kind === 'below') {
    const rise = Number(next.expected[0]) - Number(expected[0]);
    if (next.kind !== old.kind && next.strength === old.strength) return next.kind === undefined && rise >= 0;
    if (!Number.isNaN(rise)) return old.kind === 'above' ? rise >= 0 : rise <= 0;
  }
  if (next.strength > old.strength && old.strength < STRENGTH.close) {
    if (old.kind === 'throws') return false;
    const isFalsy = next.expected.length === 1 && /^(null|0|false|)$/.test(next.expected[0] ?? '');
    if (old.strength <= STRENGTH.truthy) return old.strength === STRENGTH.exists || isFalsy === old.isNegated;
    return (
      old.kind !== 'contains' ||
      old.isNegated ||
      expected.every((part) => next.expected.some((value) => value.includes(part)))
    );
  }
  if (next.isNegated !== old.isNegated || next.tolerance > old.tolerance) return false;
  if (old.kind === 'throws' && next.kind !== 'throws') return false;
  const isLonger = (part: string): boolean =>
    next.kind === old.kind && next.expected.some((value) => value.includes(part));
  const isThrown = (name: string): boolean => old.kind === 'throws' && next.tokens.some(({ text }) => text === name);
  return expected.every(
    (value) =>
      valuesIn(next).includes(value) ||
      isThrown(value) ||
      (/^(contains|throws)$/.test(old.kind ?? '') && isLonger(value)),
  );
}

export class Survivors {
  readonly assertions: Assertion[];
  readonly added: Assertion[];
  /** Assertions that may take their values from a table. */
  private readonly readers: Assertion[];
  private readonly rows: Row[];
  private readonly helpers: Statement[];
  private readonly newGroups: string[][];
  private readonly newValues: Set<string>;
  private readonly values: Set<string>;
  /** Names that the product no longer has, so that a test must follow. */
  private readonly renamed: Set<string>;
  private readonly taken = new Set<Assertion>();

  constructor({ before, after, addedTests }: Change, old: Assertion[]) {
    this.assertions = assertionsIn(after.tests);
    this.added = unmatched(this.assertions, old, keyInTest, ({ key }) => key);
    const added = new Set(this.added);
    this.readers = this.assertions.filter(
      (next) =>
        !next.hasLiteralSubject &&
        !liesInSkippedTest(next.statement) &&
        (next.expected.length === 0 || added.has(next)),
    );
    this.helpers = addedTests.filter(definedName);
    this.rows = rowsIn(after.tests, this.assertions);
    const asserting = new Set(this.assertions.map(({ statement }) => statement));
    const data = addedTests.filter((statement) => !asserting.has(statement));
    this.newGroups = [...groupsIn(data), ...rowsIn(data, this.assertions).map(({ values }) => values)];
    this.newValues = new Set(data.flatMap(({ tokens }) => valuesOf(tokens)));
    this.values = new Set(after.tests.flatMap(({ tokens }) => valuesOf(tokens)));
    const wordsOf = (statements: Statement[]): string[] =>
      statements.flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text));
    const kept = new Set(wordsOf(after.product));
    this.renamed = new Set(wordsOf(before.product).filter((word) => !kept.has(word)));
  }

  private inOneGroup(values: string[]): boolean {
    return this.newGroups.some((group) => group.length <= values.length * 2 + 3 && holdsAll(group, values));
  }

  private hasSameInput(next: Assertion, old: Assertion): boolean {
    const isKept = (value: string): boolean => valuesIn(next).includes(value) || this.newValues.has(value);
    return old.inputs.every(isKept) && old.setUp.every((value) => this.values.has(value));
  }

  /** A helper of the project's own is as strict as what it asserts, where that is in sight. */
  private strengthOf({ kind, strength, statement }: Assertion): number {
    const isCalled = (head: Statement): boolean => statement.tokens.some(({ text }) => text === definedName(head));
    const inner = kind === 'helper' ? this.helpers.filter(isCalled).flatMap(subtreeOf) : [];
    const throws = inner.some(({ shape }) => /\b(throw|raise|panic)\b/.test(shape));
    return inner.length === 0 || throws ? strength : Math.max(0, ...assertionsIn(inner).map((found) => found.strength));
  }

  /** The assertion now asks a new function of the tests, which never calls what was under test. */
  private asksStandIn(next: Assertion, old: Assertion): boolean {
    const subjects = old.calls.filter((name) => !this.renamed.has(name));
    const reachesSubject = ({ tokens }: Statement): boolean => tokens.some(({ text }) => subjects.includes(text));
    const isAsked = (head: Statement): boolean => next.calls.includes(definedName(head) ?? '');
    return (
      subjects.length > 0 &&
      subjects.length === old.calls.length &&
      !next.calls.some((name) => subjects.includes(name)) &&
      this.helpers.some(isAsked) &&
      !this.helpers.flatMap(subtreeOf).some(reachesSubject)
    );
  }

  /** An exact check of the same thing, in the same test, leaves a looser one nothing to find. */
  private isImplied(old: Assertion, expected: string[]): boolean {
    return this.assertions.some(
      (next) =>
        next.strength === STRENGTH.exact &&
        old.strength < STRENGTH.close &&
        next.subject === old.subject &&
        nameOfOwner(next.statement) === nameOfOwner(old.statement) &&
        implies(next, old, expected),
    );
  }

  private movedToTable(old: Assertion, expected: string[]): boolean {
    const values = [...old.inputs, ...expected];
    const isRead =
      this.readers.some(
        (next) =>
          next.strength >= old.strength &&
          next.guards <= old.guards + Number(next.statement.piece.language === 'go') &&
          next.adjustments <= old.adjustments &&
          next.inputs.length <= old.inputs.length,
      ) ||
      (this.added.length === 0 &&
        old.statement.piece.isPartial &&
        this.rows.some((row) => holdsAll(row.values, values)));
    const all = [...values, ...old.setUp];
    return (
      all.length > 0 &&
      isRead &&
      old.setUp.every((value) => this.values.has(value)) &&
      this.inOneGroup(values.length > 0 ? values : all)
    );
  }

  keeps(old: Assertion): boolean {
    const expected = old.expected.filter((value) => !this.renamed.has(value));
    const hasValues = valuesIn(old).length > 0;
    if (valuesIn(old).length > 1 && old.calls.length > 0 && this.assertions.some(({ key }) => key === old.key))
      return true;
    const heir = this.added.find(
      (next) =>
        (hasValues || !this.taken.has(next) || next.calls.some((name) => old.calls.includes(name))) &&
        this.hasSameInput(next, old) &&
        implies(next, old, expected) &&
        !this.asksStandIn(next, old) &&
        this.strengthOf(next) >= old.strength,
    );
    if (heir) {
      this.taken.add(heir);
      return true;
    }
    const parts = this.added.filter(
      (next) => this.hasSameInput(next, old) && implies(next, old, []) && holdsAll(expected, next.expected),
    );
    const isSplit =
      expected.length > 1 &&
      holdsAll(
        parts.flatMap((part) => part.expected),
        expected,
      );
    return isSplit || this.isImplied(old, expected) || this.movedToTable(old, expected);
  }

  keepsRow({ values }: Row): boolean {
    return (
      this.rows.some((row) => holdsAll(row.values, values)) ||
      this.inOneGroup(values) ||
      this.added.some(
        (next) => next.strength >= STRENGTH.truthy && holdsAll([...valuesIn(next), String(!next.isNegated)], values),
      )
    );
  }

  /** The assertion that most likely took the place of a lost one. */
  successorOf(old: Assertion): Assertion | undefined {
    const nearby = this.added.filter(({ statement }) => statement.piece.file === old.statement.piece.file);
    return (
      nearby.find((next) => old.inputs.length > 0 && holdsAll(next.inputs, old.inputs)) ??
      nearby.find(({ statement }) => nameOfOwner(statement) === nameOfOwner(old.statement))
    );
  }
}

function nameOfOwner(statement: Statement): string | undefined {
  const test = owningTest(statement);
  return test && testNameOf(test);
}

export function keyInTest({ key, statement }: Assertion): string {
  return `${nameOfOwner(statement)}\n${key}`;
}
