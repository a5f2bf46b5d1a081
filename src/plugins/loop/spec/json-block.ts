import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { positionFinder } from '../../../core/text/lines.js';
import type { Block, Problem } from './outline.js';

export interface JsonBlock {
  root: Node;
  lineOf(node: Node): number;
}

function repeatedKey(node: Node): Node | undefined {
  const keys = node.type === 'object' ? (node.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : [];
  const seen = new Set<unknown>();
  return keys.find(({ value }) => seen.has(value) || !seen.add(value)) ?? node.children?.map(repeatedKey).find(Boolean);
}

/** A whole number that would lose digits, or any that would overflow. */
function inexactNumber(node: Node, text: string): Node | undefined {
  if (node.type !== 'number') return node.children?.map((child) => inexactNumber(child, text)).find(Boolean);
  const written = text.slice(node.offset, node.offset + node.length);
  const digitsOf = (number: string): string => number.replace(/e.*|\D/g, '').replace(/0+$/, '');
  const losesDigits = /^-?\d+$/.test(written) && digitsOf(written) !== digitsOf(String(node.value));
  return losesDigits || !Number.isFinite(node.value) ? node : undefined;
}

/** JSON as people type it, with comments and trailing commas. Messages quote no value, since it may be held out. */
export function readJsonBlock(block: Block): JsonBlock | Problem {
  const positionAt = positionFinder(block.text);
  const lineOf = ({ offset }: { offset: number }): number => block.line + positionAt(offset).line - 1;
  const errors: ParseError[] = [];
  try {
    const root = parseTree(block.text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error || !root) {
      const reason = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&') : 'it is empty';
      const message = `this is not valid JSON: ${reason.toLowerCase()}; check the commas, brackets and straight double quotes`;
      return { line: lineOf(error ?? { offset: 0 }), message };
    }
    const inexact = inexactNumber(root, block.text);
    if (inexact)
      return { line: lineOf(inexact), message: 'a number is too large to be held exactly; write it as a text' };
    const repeated = repeatedKey(root);
    return repeated
      ? { line: lineOf(repeated), message: 'a key stands twice in one object; keep one' }
      : { root, lineOf };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { line: block.line, message: 'the JSON nests too deep; flatten it' };
  }
}

/** As `JSON.parse` gives it: the library's own objects have no prototype. */
export function jsonValueOf(node: Node): unknown {
  return JSON.parse(JSON.stringify(getNodeValue(node)));
}
