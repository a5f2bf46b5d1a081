import type { Node } from '@vscode/tree-sitter-wasm';
import { children, nameOf, nested, type ParsedLanguage, positionOf, type Spanned, testCase } from '../language.js';

const TEST = /^@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/;
const SKIP = /^@(?:\w+\.)*(?:(?:Disabled|Ignore)\b|Test\s*\(.*\benabled\s*=\s*false)/s;

function testsIn(container: Node | null): Spanned[] {
  return children(container).flatMap((node): Spanned[] => {
    const annotations = children(children(node).find(({ type }) => type === 'modifiers'));
    const inner = node.type === 'class_declaration' ? testsIn(node.childForFieldName('body')) : [];
    const isTest = node.type === 'method_declaration' && annotations.some(({ text }) => TEST.test(text));
    if (!isTest && inner.length === 0) return [];
    const test = testCase(nameOf(node), node, node.childForFieldName('name') ?? node);
    if (!isTest) test.isSuite = true;
    const skip = annotations.find(({ text }) => SKIP.test(text));
    if (skip) test.skip = positionOf(skip);
    return [{ test, node }, ...inner];
  });
}

export const java: ParsedLanguage = {
  name: 'java',
  extensions: ['java'],
  grammar: 'java',
  commentTypes: ['line_comment', 'block_comment'],
  declarationTypes: ['method_declaration', 'constructor_declaration', 'class_declaration'],
  mayHoldTests: /@[\w.]*Test/,
  testOpening: /^@\w*Test\b|^(?:public )?void \w+\(/,
  findTests: (root) => nested(testsIn(root)),
};
