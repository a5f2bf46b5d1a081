import { memoized } from '../../../core/collections.js';
import { definedName } from '../code/expressions.js';
import { ancestorsOf, type Statement } from '../code/statements.js';

const NAMED_BY_TITLE =
  /^(?:await |\]\))?(?:(?:t\.|Deno\.)?[xf]?(?:it|test|specify|describe|suite|context)\b[^=]*?[( ]|\w+\.Run\(|\()""(?:,|\s?do\b|\)$)/;
const TEST_ATTRIBUTE = /(?:#\[|@|^\[)(?:[\w:.]*[:.])?(?:\w*[tT]est|test_case|TestCase|Fact|Theory|TestMethod)\b/;

export function isAttribute({ shape }: Statement): boolean {
  return /^(#\[|@|\[[A-Z]\w*[(\]])/.test(shape) && !/[{:]$/.test(shape);
}

function attributesOf(statement: Statement): Statement[] {
  const previous = statement.parent?.children[statement.parent.children.indexOf(statement) - 1] ?? statement.previous;
  return previous && isAttribute(previous) ? [previous, ...attributesOf(previous)] : [];
}

/** The name of the test or suite that a statement opens, if a runner would pick it up. */
export const testNameOf: (statement: Statement) => string | undefined = memoized((statement: Statement) => {
  const { shape, tokens, piece } = statement;
  if (NAMED_BY_TITLE.test(shape)) return tokens.findLast(({ kind }) => kind === 'string')?.text;
  if (/^TEST(_[FP])?\(/.test(shape)) return shape;
  const name = definedName(statement);
  if (piece.language === 'python') {
    return /^class (Test\w*|\w+(?=\(.*TestCase))/.exec(shape)?.[1] ?? (name?.startsWith('test') ? name : undefined);
  }
  if (piece.language === 'ruby') return /^def (test_\w+)/.exec(shape)?.[1];
  if (piece.language === 'go') return /^(Test|Fuzz|Example)(?![a-z]|Main$)/.test(name ?? '') ? name : undefined;
  return name && [statement, ...attributesOf(statement)].some(({ shape }) => TEST_ATTRIBUTE.test(shape))
    ? name
    : undefined;
});

/** The declaration that an attribute stands on; for any other statement, itself. */
export function decorated(statement: Statement): Statement {
  let at = statement;
  const isInAttribute = (link: Statement): boolean =>
    isAttribute(link) || /^[\])]+$/.test(link.shape) || ancestorsOf(link).some(isAttribute);
  if (isAttribute(at)) while (at.next && isInAttribute(at)) at = at.next;
  return at;
}

/** The innermost test that a statement opens, stands on, or lies in. */
export function owningTest(statement: Statement): Statement | undefined {
  return [decorated(statement), ...ancestorsOf(statement)].find((link) => testNameOf(link) !== undefined);
}
