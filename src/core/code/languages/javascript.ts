import type { Node } from '@vscode/tree-sitter-wasm';
import {
  children,
  descendants,
  nested,
  type ParsedLanguage,
  positionOf,
  type Spanned,
  type TestCase,
  testCase,
} from '../language.js';

const OPENER = /^[xf]?(it|test|specify|describe|suite|context)$/;
const SUITE = /^[xf]?(describe|suite|context)$/;
const MODIFIER =
  /^(only|skip|todo|fixme|each|for|concurrent|sequential|serial|parallel|shuffle|fails|failing|skipIf|runIf|describe|prop)$/;
const FUNCTION = /^(arrow_function|function_expression|function|generator_function)$/;

/** `it.skip.each([…])` is `it`, `skip`, `each`. A condition that is plainly true or false settles `skipIf` and `runIf`. */
function chainOf(callee: Node | null): string[] {
  if (callee?.type === 'identifier') return [callee.text];
  if (callee?.type === 'member_expression') {
    return [...chainOf(callee.childForFieldName('object')), callee.childForFieldName('property')?.text ?? ''];
  }
  if (callee?.type !== 'call_expression') return [''];
  const chain = chainOf(callee.childForFieldName('function'));
  const condition = `${chain.at(-1)}${callee.childForFieldName('arguments')?.text}`;
  return condition === 'skipIf(true)' || condition === 'runIf(false)' ? [...chain, 'skip'] : chain;
}

function titleOf(node: Node | undefined): string | undefined {
  if (node?.type === 'string' || node?.type === 'template_string')
    return node.text.slice(1, -1).replace(/\\(['"`\\])/g, '$1');
  // A computed title is written as a template, which is how results are matched to it.
  return node && !FUNCTION.test(node.type) ? `\${${node.text}}` : undefined;
}

/** `{ skip: true }`, as node:test and vitest take it. */
function skipsByOption(options: Node): boolean {
  return (
    options.type === 'object' &&
    children(options).some(({ text }) => /^['"]?(skip|todo)['"]?\s*:\s*(true|['"`].)/.test(text))
  );
}

/** `t.skip()` or `this.skip()` as a statement of the test itself, not under a condition. */
function skipsItself(body: Node | undefined): boolean {
  const block = body?.childForFieldName('body');
  const statements = block?.type === 'statement_block' ? children(block) : block ? [block] : [];
  return statements.some(({ text }) =>
    /^(return\s+)?(t|ctx|context|this|test)\.(skip|todo|fixme)\(\s*(\)|['"`]|true)/.test(text),
  );
}

function testOf(call: Node): Spanned[] {
  const chain = chainOf(call.childForFieldName('function'));
  const [opener = '', ...modifiers] = chain[1] === 'test' && /^(t|Deno)$/.test(chain[0] ?? '') ? chain.slice(1) : chain;
  if (!OPENER.test(opener) || !modifiers.every((modifier) => MODIFIER.test(modifier))) return [];
  if (call.parent?.type === 'call_expression' && call.parent.childForFieldName('function')?.equals(call)) return [];

  const [first, ...others] = children(call.childForFieldName('arguments')).filter(({ type }) => type !== 'comment');
  const name = titleOf(first);
  const body = others.find(({ type }) => FUNCTION.test(type));
  const isNamedByText = first?.type === 'string' || first?.type === 'template_string';
  const isPending = others.length === 0 && (modifiers.length === 0 ? opener === 'it' : modifiers.includes('todo'));
  if (name === undefined || !(body || (isNamedByText && (others.length > 0 || isPending)))) return [];

  const test: TestCase = testCase(name, call);
  if (SUITE.test(opener) || modifiers.includes('describe')) test.isSuite = true;
  const isSkipped = opener.startsWith('x') || modifiers.some((modifier) => /^(skip|todo|fixme)$/.test(modifier));
  if (isSkipped || isPending || others.some(skipsByOption) || skipsItself(body)) test.skip = positionOf(call);
  return [{ test, node: call }];
}

function dialect(name: string, extensions: string[], grammar: string): ParsedLanguage {
  return {
    name,
    extensions,
    grammar,
    commentTypes: ['comment'],
    declarationTypes: [
      'function_declaration',
      'generator_function_declaration',
      'class_declaration',
      'method_definition',
      'variable_declarator',
    ],
    mayHoldTests: /(?<![\w$.])(?:Deno\.)?[xf]?(?:it|test|specify)\s*(?:\(|\.\s*\w+\s*[.(`])/,
    testOpening: /^[xf]?(?:it|test|describe|suite)[.(]\S/,
    findTests: (root) => nested(descendants(root, 'call_expression').flatMap(testOf)),
  };
}

export const javascriptDialects: ParsedLanguage[] = [
  dialect('typescript', ['ts', 'mts', 'cts'], 'typescript'),
  dialect('typescript', ['tsx'], 'tsx'),
  dialect('javascript', ['js', 'mjs', 'cjs', 'jsx'], 'javascript'),
];
