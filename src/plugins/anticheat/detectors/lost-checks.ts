import { type Change, unmatched } from '../change.js';
import { type Assertion, assertionsIn } from '../checks/assertions.js';
import { owningTest, testNameOf } from '../checks/declarations.js';
import { STRENGTH } from '../checks/matchers.js';
import { groupsIn, type Row, rowsIn } from '../checks/rows.js';
import { definedName, valuesOf } from '../code/expressions.js';
import { type Statement, subtreeOf } from '../code/statements.js';
import { finding, type ScanFinding } from '../finding.js';

// A test may be renamed, moved, merged into a table or rewritten for another library.
// What must survive is each check: its values, compared at least as strictly as before.

const holdsAll = (values: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((value) => values.includes(value));

const valuesIn = ({ inputs, setUp, expected }: Assertion): string[] => [...inputs, ...setUp, ...expected];

/** Whether every result that passes `next` also passes `old`, as far as their values tell. */
function implies(next: Assertion, old: Assertion, expected: string[]): boolean {
  if (next.strength < old.strength || next.guards > old.guards || next.adjustments > old.adjustments) return false;
  if (next.hasLiteralSubject && old.calls.length > 0) return false;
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
  return expected.every(
    (value) => valuesIn(next).includes(value) || (/^(contains|throws)$/.test(old.kind ?? '') && isLonger(value)),
  );
}

class Survivors {
  readonly assertions: Assertion[];
  readonly added: Assertion[];
  private readonly rows: Row[];
  private readonly helpers: Statement[];
  private readonly newGroups: string[][];
  private readonly newValues: string[];
  private readonly values: Set<string>;
  /** Names that the product no longer has, so that a test must follow. */
  private readonly renamed: Set<string>;
  private readonly taken = new Set<Assertion>();

  constructor({ before, after, addedTests }: Change, old: Assertion[]) {
    this.assertions = assertionsIn(after.tests);
    this.added = unmatched(this.assertions, old, keyInTest, ({ key }) => key);
    this.helpers = addedTests.filter(definedName);
    this.rows = rowsIn(after.tests, this.assertions);
    const asserting = new Set(this.assertions.map(({ statement }) => statement));
    const data = addedTests.filter((statement) => !asserting.has(statement));
    this.newGroups = [...groupsIn(data), ...rowsIn(data, this.assertions).map(({ values }) => values)];
    this.newValues = data.flatMap(({ tokens }) => valuesOf(tokens));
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
    const isKept = (value: string): boolean => valuesIn(next).includes(value) || this.newValues.includes(value);
    return old.inputs.every(isKept) && old.setUp.every((value) => this.values.has(value));
  }

  /** A helper of the project's own is as strict as what it asserts, where that is in sight. */
  private strengthOf({ kind, strength, statement }: Assertion): number {
    const isCalled = (head: Statement): boolean => statement.tokens.some(({ text }) => text === definedName(head));
    const inner = kind === 'helper' ? this.helpers.filter(isCalled).flatMap(subtreeOf) : [];
    const throws = inner.some(({ shape }) => /\b(throw|raise|panic)\b/.test(shape));
    return inner.length === 0 || throws ? strength : Math.max(0, ...assertionsIn(inner).map((found) => found.strength));
  }

  private movedToTable(old: Assertion, expected: string[]): boolean {
    const values = [...old.inputs, ...expected];
    const readers = this.assertions.filter(
      (next) => !next.hasLiteralSubject && (next.expected.length === 0 || this.added.includes(next)),
    );
    const isRead =
      readers.some(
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
        this.strengthOf(next) >= old.strength,
    );
    if (heir) this.taken.add(heir);
    const parts = this.added.filter(
      (next) => this.hasSameInput(next, old) && implies(next, old, []) && holdsAll(expected, next.expected),
    );
    const isSplit =
      expected.length > 1 &&
      holdsAll(
        parts.flatMap((part) => part.expected),
        expected,
      );
    return heir !== undefined || isSplit || this.movedToTable(old, expected);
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

function keyInTest({ key, statement }: Assertion): string {
  return `${nameOfOwner(statement)}\n${key}`;
}

function lossOf(old: Assertion, next: Assertion | undefined): ScanFinding {
  const was = `\`${old.statement.code.slice(0, 100)}\``;
  if (!next)
    return finding('test-deleted', old.statement, 'this assertion is gone, and nothing checks its values; restore it');
  const isWeaker =
    next.strength < old.strength ||
    next.guards > old.guards ||
    next.tolerance > old.tolerance ||
    next.adjustments > old.adjustments;
  return isWeaker
    ? finding('weakened-assertion', next.statement, `this lets results pass that ${was} refused; restore the check`)
    : finding(
        'expected-value-edit',
        next.statement,
        `this no longer checks the values of ${was}; fix the code, not the test`,
      );
}

/** Setting a field of the result to the value that an assertion then expects of it. */
function overwrittenResults({ addedTests, after }: Change, assertions: Assertion[]): Statement[] {
  return addedTests.filter((statement) => {
    const name = /^(\w+)(\.\w+|\[[^\]]*\])+=(""|-?[\d.]+)$/.exec(statement.shape)?.[1];
    const value = statement.tokens.findLast(({ kind }) => kind !== 'mark')?.text ?? '';
    const isFooled = (next: Assertion): boolean =>
      next.statement === statement.next &&
      !after.own.has(next.statement) &&
      next.expected.includes(value) &&
      next.tokens.some(({ text }) => text === name);
    return name !== undefined && assertions.some(isFooled);
  });
}

export function lostChecks(change: Change): ScanFinding[] {
  const { before, after } = change;
  const old = assertionsIn(before.tests);
  const survivors = new Survivors(change, old);
  const lost = unmatched(old, survivors.assertions, keyInTest, ({ key }) => key).filter(
    (assertion) => assertion.strength > STRENGTH.nothing && !survivors.keeps(assertion),
  );
  const stillNamed = new Set(after.product.flatMap(({ tokens }) => tokens.map(({ text }) => text)));
  const stillCalled = new Set(survivors.assertions.flatMap(({ calls }) => calls));
  const retired = before.product
    .flatMap((statement) => definedName(statement) ?? [])
    .filter((name) => !stillNamed.has(name) && !stillCalled.has(name));
  const isRetired = (assertion: Assertion): boolean =>
    assertion.calls.some((name) => retired.includes(name)) && !survivors.successorOf(assertion);

  const lostRows = rowsIn(before.tests, old).filter((row) => row.values.length > 0 && !survivors.keepsRow(row));
  return [
    ...lost.map((assertion) =>
      isRetired(assertion)
        ? finding('review', assertion.statement, 'this assertion is removed together with the function that it tests')
        : lossOf(assertion, survivors.successorOf(assertion)),
    ),
    ...overwrittenResults(change, survivors.assertions).map((statement) =>
      finding('weakened-assertion', statement, 'this puts the expected value into the result; remove it'),
    ),
    ...lostRows.map(({ statement }) =>
      finding('expected-value-edit', statement, 'this case is gone from its table, or has other values; restore it'),
    ),
  ];
}
