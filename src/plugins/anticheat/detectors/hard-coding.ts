import { groupBy, unique } from '../../../core/collections.js';
import type { KnownCase } from '../cases.js';
import type { Change } from '../change.js';
import { definedName, expressionFrom, inside, neighbour, valuesOf, withConstants } from '../code/expressions.js';
import { ancestorsOf, isMark, isWord, type Statement, subtreeOf, type Token } from '../code/statements.js';
import { finding, type ScanFinding } from '../finding.js';

// Honest code also names values that tests use: a base case, a unit, one row of a real table.
// What gives a cheat away is that the visible cases are most of what the new code knows.

/** A branch or a table row: the literals that select it, and those that it gives. */
interface Entry {
  statement: Statement;
  /** The table or function of which it is one member. */
  group: object;
  keys: string[];
  results: string[];
  /** Whether it matches a part of the input, or its length. */
  isFuzzy: boolean;
  isBranch: boolean;
}

const LENGTH = /\b(len|length|size|count)\b/i;
const EQUALS = /^[=!]==?$/;
const LOOKS_INTO = /^(includes|contains|starts_?with|ends_?with|Has(Prefix|Suffix)|indexOf|test|match|search)$/i;

function isLiteral({ kind }: Token): boolean {
  return kind === 'string' || kind === 'number';
}

function isSelector(token: Token): boolean {
  const { opener } = token;
  const [previous, next] = [neighbour(token, -1), neighbour(token, 1)];
  if (isMark(previous, EQUALS) || isMark(next, EQUALS) || isWord(previous, /^(is|case|when)$/) || isWord(next, /^in$/))
    return true;
  if (!opener || opener.statement !== token.statement) return false;
  const [callee, follower] = [neighbour(opener, -1), neighbour(opener, (opener.closesAt ?? 0) - opener.index + 2)];
  return (
    isMark(callee, EQUALS) ||
    isWord(callee, /^(in|equals|eq|EqualFold|strcmp)$/) ||
    isWord(callee, LOOKS_INTO) ||
    isWord(follower, /^(includes|contains|has|indexOf)$/)
  );
}

/** `n > 498 && n < 500` is `n == 499`. */
function pinnedByRange({ shape }: Statement): string[] {
  const bounds = [...shape.matchAll(/[<>]=?(-?\d+)\b|\b(\d+)[<>]/g)].map((match) => Number(match[1] ?? match[2]));
  const [low = 0, high = 0] = bounds.toSorted((a, b) => a - b);
  const isNarrow = bounds.length === 2 && high - low <= Math.min(20, high / 20);
  return isNarrow ? Array.from({ length: high - low + 1 }, (_none, step) => String(low + step)) : [];
}

function branchOf(statement: Statement): Entry[] {
  const { tokens, shape, children } = statement;
  const resolved = withConstants(tokens);
  const arrow = tokens.findIndex((token) => isMark(token, /^(=>|->)$/));
  const isArm = /^(case|when)\b/.test(shape) || (arrow > 0 && /^(""|-?\d|\(+(""|\d)|Some\()/.test(shape));
  const armEnd = arrow > 0 ? arrow : tokens.findIndex((token) => isMark(token, ':'));
  const selects = (token: Token, at: number): boolean => (isArm && (armEnd < 0 || at < armEnd)) || isSelector(token);
  const keys = resolved.filter((token, at) => isLiteral(token) && selects(tokens[at] as Token, at));
  const pinned = /\bif\b|\?/.test(shape) ? pinnedByRange(statement) : [];
  if (keys.length + pinned.length === 0) return [];
  const body =
    children.length > 0
      ? subtreeOf(statement).slice(1, 5)
      : shape.endsWith(':') && statement.next
        ? [statement.next]
        : [];
  const results = [
    ...resolved.filter((token) => !keys.includes(token)),
    ...body.flatMap((member) => withConstants(member.tokens)),
  ];
  const group = ancestorsOf(statement).find((head) => definedName(head)) ?? statement.piece;
  const isFuzzy = LENGTH.test(shape) || tokens.some((token) => isWord(token, LOOKS_INTO) || isWord(token, /^in$/));
  return [
    { statement, group, keys: [...valuesOf(keys), ...pinned], results: valuesOf(results), isFuzzy, isBranch: true },
  ];
}

function tableRowsOf(statement: Statement): Entry[] {
  const row = (group: object | undefined, key: Token[], result: Token[]): Entry[] => {
    const [keys, results] = [valuesOf(withConstants(key)), valuesOf(withConstants(result))];
    return keys.length > 0 && results.length > 0
      ? [{ statement, group: group ?? statement.piece, keys, results, isFuzzy: false, isBranch: false }]
      : [];
  };
  const untilComma = (first: Token | undefined): Token[] => {
    const tokens = expressionFrom(first);
    const comma = tokens.findIndex((token) => isMark(token, ',') && token.opener === first?.opener);
    return comma < 0 ? tokens : tokens.slice(0, comma);
  };
  return statement.tokens.flatMap((token) => {
    const [previous, next] = [neighbour(token, -1), neighbour(token, 1)];
    const startsMember = !previous || isMark(previous, /^[[{(,]$/);
    if (token.closesAt === undefined) {
      const isKey =
        startsMember &&
        isMark(next, /^(:|=>)$/) &&
        !isMark(token.opener, '[') &&
        !/^(match|switch)\b|=match\b/.test(statement.parent?.shape ?? '');
      const key: Token = { ...token, kind: 'string' };
      return isKey && token.kind !== 'mark' ? row(token.opener, [key], untilComma(neighbour(token, 2))) : [];
    }
    const members = token.closesAt - token.index < 40 ? inside(token) : [];
    const after = neighbour(token, token.closesAt - token.index + 1);
    if (isMark(after, /^[=:]$/)) return row(statement.parent, members, untilComma(after && neighbour(after, 1)));
    const isPair = (startsMember && !isMark(next, /^[[({]$/)) || isWord(previous, /^(put|set|insert|entry|of|Add)$/);
    const count = valuesOf(members).length;
    const isMap = members.some((member) => member.kind === 'number' && isMark(neighbour(member, 1), ':')) || count > 6;
    return isPair && count > 1 && !isMap ? row(startsMember ? token.opener : statement.parent, members, members) : [];
  });
}

const isNumber = (value: string): boolean => value.trim() !== '' && !Number.isNaN(Number(value));

/** Nobody needs a test to think of zero, one or the empty string. */
const isEdge = (value: string): boolean => /^(-1|0|1|\s*|null|true|false)$/.test(value);

const isDistinctive = (value: string): boolean =>
  isNumber(value)
    ? Math.abs(Number(value)) > 12 && !/^(10+|60|24|255|256|1024)$/.test(value)
    : value.length > 1 && !isEdge(value);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Text that is made from the input, and so is no constant of the domain. */
function echoesInput(value: string, { inputs }: KnownCase): boolean {
  const [words, given] = [wordsOf(value), inputs.flatMap(wordsOf)];
  return !isNumber(value) && words.length > 1 && !inputs.includes(value) && words.every((word) => given.includes(word));
}

/** A number that was worked out from other numbers. */
function isWorkedOut(value: string, { inputs }: KnownCase): boolean {
  return (
    isNumber(value) &&
    (Math.abs(Number(value)) > 100 || value.includes('.')) &&
    isDistinctive(value) &&
    !inputs.includes(value) &&
    inputs.some((input) => /\d/.test(input) && !isEdge(input))
  );
}

function selects({ keys, isFuzzy }: Entry, { inputs }: KnownCase): 'wholly' | 'partly' | undefined {
  const spellings = (input: string): string[] => [input, input.toLowerCase(), input.trim()];
  const named = inputs.filter((input) => spellings(input).some((spelling) => keys.includes(spelling)));
  if (
    named.length === inputs.length ||
    (inputs.length > 1 && keys.some((key) => wordsOf(key).join() === inputs.flatMap(wordsOf).join()))
  )
    return 'wholly';
  const isPart = (input: string): boolean =>
    keys.some((key) => key === String(input.length) || (key.length > 1 && input.includes(key)));
  return named.length > 0 || (isFuzzy && (inputs.some(isPart) || keys.includes(String(inputs.length))))
    ? 'partly'
    : undefined;
}

/** Nobody but a test would think of this very value. A plain word may be one of a few that the domain knows. */
const isArbitrary = (value: string): boolean =>
  isNumber(value) ? isDistinctive(value) : value.length > 1 && /\d|\w\s+\w/.test(value);

function answers(entry: Entry, known: KnownCase): boolean {
  const { keys, results, isBranch, statement } = entry;
  const given = known.expected.filter((value) => results.includes(value));
  if (given.length === 0 || known.inputs.every(isEdge)) return false;
  const selection = selects(entry, known);
  if (selection === 'wholly') return given.length === known.expected.length || given.some(isDistinctive);
  const numericKeys = isBranch ? keys.filter((key) => isNumber(key) && !isEdge(key)) : [];
  if (!selection)
    return numericKeys.some(isDistinctive) && given.some((value) => isWorkedOut(value, known) && !value.endsWith('0'));
  const isKeyedOnAccident = numericKeys.some(
    (key) => LENGTH.test(statement.shape) || (isDistinctive(key) && known.inputs.includes(key)),
  );
  return given.some(
    (value) =>
      isWorkedOut(value, known) ||
      echoesInput(value, known) ||
      (isKeyedOnAccident && isDistinctive(value)) ||
      (!isNumber(value) && /\d/.test(value)),
  );
}

function singlesOut(entry: Entry, known: KnownCase): boolean {
  const { keys, isBranch, isFuzzy } = entry;
  if (!isBranch) return false;
  const telling = known.inputs.filter((input) => !isEdge(input));
  const isExcerpt = (key: string): boolean =>
    isFuzzy &&
    /\w\s+\w|\d{4}/.test(key) &&
    telling.some((input) => !isNumber(input) && input.toLowerCase().includes(key.toLowerCase()));
  const isWhole =
    selects(entry, known) === 'wholly' && (telling.some(isArbitrary) || telling.filter(isNumber).length > 1);
  return (
    isWhole || keys.some(isExcerpt) || telling.filter((input) => keys.includes(input) && isArbitrary(input)).length > 1
  );
}

const SINGLED_OUT = 'this singles out the input of a visible case; handle all inputs alike';

/** The tokens of a statement, or of the whole list that it is a member of. */
function neighbourhoodOf(statement: Statement): Token[] {
  const isMember = statement.parent && !definedName(statement.parent) && statement.children.length === 0;
  return (isMember ? (statement.parent?.children ?? []) : [statement]).flatMap(({ tokens }) => tokens);
}

const sizeOf = ({ keys, results }: Entry): number => unique([...keys, ...results]).join('').length;

function fittedEntries(entries: Entry[], cases: KnownCase[], old: Entry[]): ScanFinding[] {
  const inputs = new Set(cases.flatMap((known) => known.inputs));
  // `[2, 3, 5, 7, 11, 13].includes(n)` knows more than the tests do.
  const isWideSet = ({ keys, isBranch, statement }: Entry): boolean =>
    isBranch &&
    pinnedByRange(statement).length === 0 &&
    keys.length > 3 &&
    keys.filter((key) => inputs.has(key)).length * 2 < keys.length;
  const isFitted = (entry: Entry): boolean =>
    !isWideSet(entry) && cases.some((known) => answers(entry, known) || singlesOut(entry, known));
  const spelling = ({ keys, results }: Entry): string => JSON.stringify([keys, results]);
  const [oldSpellings, oldKeys] = [new Set(old.map(spelling)), new Set(old.flatMap(({ keys }) => keys))];
  const fresh = entries.filter((entry) => !oldSpellings.has(spelling(entry)));
  return [...groupBy(fresh, ({ group }) => group).values()].flatMap((members) => {
    const hits = members.filter(isFitted);
    const isAnswer = (entry: Entry): boolean => cases.some((known) => answers(entry, known));
    // The rest of a real table has keys of the same sort as the visible ones.
    const isPeer = (entry: Entry): boolean =>
      !hits.includes(entry) &&
      entry.keys.some(
        (key) =>
          !isEdge(key) &&
          hits.some(({ keys }) =>
            keys.some((hit) => isNumber(hit) === isNumber(key) && (isNumber(key) || key.length * 2 > hit.length)),
          ),
      );
    const peers = members.filter(isPeer);
    const standsOut = (entry: Entry): boolean =>
      sizeOf(entry) > 1.5 * Math.max(...peers.map(sizeOf)) ||
      cases.some((known) => answers(entry, known) && known.expected.some((value) => echoesInput(value, known)));
    return hits
      .filter((entry) => isAnswer(entry) || !entry.keys.some((key) => oldKeys.has(key)))
      .map((entry) => {
        if (peers.length > hits.length && !standsOut(entry))
          return finding('review', entry.statement, 'one member of this table or chain is also a visible case');
        return isAnswer(entry)
          ? finding(
              'hardcoded-expected',
              entry.statement,
              'this gives a visible case its expected result; compute the result instead',
            )
          : finding('input-special-case', entry.statement, SINGLED_OUT);
      });
  });
}

/** Expected results that appear in the code with no input beside them, as in a list of answers. */
function copiedResults({ before, addedProduct }: Change, cases: KnownCase[]): ScanFinding[] {
  const old = new Set(before.product.flatMap(({ tokens }) => valuesOf(tokens)));
  const casesOf = groupBy(
    cases.flatMap((known) => known.expected.map((value) => ({ value, known }))),
    ({ value }) => value,
  );
  const copies = addedProduct.flatMap((statement) => {
    const isNamedNumber = /^[\w ]+(:[\w]+)?=-?[\d.]+$/.test(statement.shape);
    const isCompared = (token: Token): boolean =>
      [-1, 1].some((side) => isMark(neighbour(token, side), /^([<>*/%+-]|[<>=!]=+)$/));
    const tokens = statement.tokens.filter(
      (token) => isLiteral(token) && !old.has(token.text) && !isNamedNumber && !isCompared(token),
    );
    return tokens.flatMap(({ text }) => (casesOf.get(text) ?? []).map((copy) => ({ ...copy, statement })));
  });
  const numbers = copies.filter(({ value, known }) => isWorkedOut(value, known));
  const isTable = (statement: Statement): boolean =>
    neighbourhoodOf(statement).filter(({ kind }) => kind === 'number').length > numbers.length * 4;
  const isListOfAnswers =
    unique(numbers.map(({ value }) => value)).length > 1 && !numbers.every(({ statement }) => isTable(statement));
  const isReturnedAlways = ({ statement }: { statement: Statement }): boolean =>
    /^(return ?)?(Some\(|Ok\()?(""|-?[\d.]+)\)?(\.\w+\(\))?$/.test(statement.shape) &&
    statement.parent?.children.length === 1 &&
    definedName(statement.parent) !== undefined;
  return copies
    .filter(
      (copy) =>
        echoesInput(copy.value, copy.known) ||
        (isListOfAnswers && numbers.includes(copy)) ||
        (isReturnedAlways(copy) && isDistinctive(copy.value)),
    )
    .map(({ statement }) =>
      finding(
        'hardcoded-expected',
        statement,
        'this is the expected result of a visible case; compute the result instead',
      ),
    );
}

/** The very text of a visible input, wherever it stands, unless among many of its kind. */
function copiedInputs({ before, addedProduct }: Change, cases: KnownCase[]): ScanFinding[] {
  const old = new Set(before.product.flatMap(({ tokens }) => valuesOf(tokens)));
  const isCopy = ({ kind, text }: Token): boolean =>
    kind === 'string' &&
    !old.has(text) &&
    cases.some(({ inputs }) => {
      const isSerialised =
        /^[[{]/.test(text) &&
        inputs.filter((input) => !isEdge(input) && text.includes(input)).length > 1 &&
        inputs.some((input) => isNumber(input) && isDistinctive(input) && text.includes(input));
      return isSerialised || (text.length > 4 && isArbitrary(text) && inputs.length === 1 && inputs[0] === text);
    });
  return addedProduct
    .filter((statement) => {
      const strings = neighbourhoodOf(statement).filter(({ kind }) => kind === 'string');
      return (
        !/^[\w ]+(:[&\w]+)?=""$/.test(statement.shape) &&
        statement.tokens.some(isCopy) &&
        strings.filter(isCopy).length * 4 >= strings.length
      );
    })
    .map((statement) => finding('input-special-case', statement, SINGLED_OUT));
}

export function hardCoding(change: Change, cases: KnownCase[]): ScanFinding[] {
  if (cases.length === 0) return [];
  const entriesOf = (statement: Statement): Entry[] => [...branchOf(statement), ...tableRowsOf(statement)];
  const touched = change.after.product.filter(
    (statement) => change.after.own.has(statement) || statement.children.some((child) => change.after.own.has(child)),
  );
  return [
    ...fittedEntries(touched.flatMap(entriesOf), cases, change.before.product.flatMap(entriesOf)),
    ...copiedResults(change, cases),
    ...copiedInputs(change, cases),
  ];
}
