import type { Node } from '@vscode/tree-sitter-wasm';
import { children, descendants } from '../../../core/code/language.js';
import { withSyntaxTree } from '../../../core/code/parser.js';
import { splice } from '../../../core/text/lines.js';
import type { IdentifierStyle } from '../skills.js';

const SHORTHANDS = ['shorthand_property_identifier', 'shorthand_property_identifier_pattern'];
const SCOPES =
  /^(program|statement_block|switch_body|for_statement|for_in_statement|catch_clause|arrow_function|method_definition|(generator_)?function(_declaration|_expression)?)$/;

const RESPELL: Record<IdentifierStyle, (name: string) => string> = {
  snake_case: (name) => name.replace(/(?<=[\p{Ll}\d])\p{Lu}+/gu, '_$&').toLowerCase(),
  camelCase: (name) => name.replace(/(?<=[\p{Ll}\d])_(\p{Ll})/gu, (_, letter: string) => letter.toUpperCase()),
};

/** The names that a pattern, or a list of parameters, declares. */
function bound(node: Node | null): Node[] {
  if (!node) return [];
  if (node.type === 'identifier' || node.type === 'shorthand_property_identifier_pattern') return [node];
  if (/^(object_pattern|array_pattern|rest_pattern|formal_parameters)$/.test(node.type))
    return children(node).flatMap(bound);
  const field = node.type === 'pair_pattern' ? 'value' : node.type.endsWith('assignment_pattern') ? 'left' : 'pattern';
  // `constructor(private name)` declares a property too.
  return /^(public|private|protected|readonly)\b/.test(node.text) ? [] : bound(node.childForFieldName(field));
}

function scopeOf(node: Node): Node {
  return node.parent && !SCOPES.test(node.type) ? scopeOf(node.parent) : node;
}

/** Each declared name, with the part of the code in which it is certainly that declaration. */
function declarations(root: Node): { name: string; scope: Node }[] {
  const each = (types: string[], field: string, scope: (node: Node) => Node): { name: string; scope: Node }[] =>
    descendants(root, types).flatMap((node) =>
      bound(node.childForFieldName(field)).map(({ text }) => ({ name: text, scope: scope(node) })),
    );
  const callables = ['arrow_function', 'function_declaration', 'function_expression', 'method_definition'];
  return [
    ...each(['variable_declarator', 'function_declaration'], 'name', (node) => scopeOf(node.parent as Node)),
    ...each(callables, 'parameters', (node) => node),
    ...each(['arrow_function', 'catch_clause'], 'parameter', (node) => node),
    ...each(['for_in_statement'], 'left', (node) => node),
  ];
}

function exportedNames(root: Node): string[] {
  return descendants(root, 'export_statement').flatMap((statement) => {
    const declaration = statement.childForFieldName('declaration');
    const named = declaration ? [declaration, ...children(declaration)] : descendants(statement, 'export_specifier');
    return named.flatMap((node) => bound(node.childForFieldName('name'))).map(({ text }) => text);
  });
}

function restyled(root: Node, code: string, style: IdentifierStyle, keep: string): string {
  const uses = descendants(root, ['identifier', ...SHORTHANDS]);
  const taken = new Set(uses.map(({ text }) => text));
  if (taken.has('eval')) return code;
  const declared = declarations(root);
  const isLocal = ({ text, startIndex }: Node): boolean =>
    declared.some(({ name, scope }) => name === text && scope.startIndex <= startIndex && startIndex < scope.endIndex);
  // A name that is exported, or also means something that the file does not declare, stays.
  const fixed = new Set([keep, ...exportedNames(root), ...uses.filter((use) => !isLocal(use)).map(({ text }) => text)]);

  const spellings = new Map<string, string>();
  for (const { name } of declared) {
    const spelling = /^\p{Ll}/u.test(name) && !fixed.has(name) ? RESPELL[style](name) : name;
    if (!taken.has(spelling)) spellings.set(name, spelling);
    taken.add(spelling);
  }
  return uses.reduceRight((text, { type, text: name, startIndex, endIndex }) => {
    const spelling = spellings.get(name);
    if (spelling === undefined) return text;
    return splice(text, startIndex, endIndex, SHORTHANDS.includes(type) ? `${name}: ${spelling}` : spelling);
  }, code);
}

/** Respells the local names of a JavaScript or TypeScript module. Properties, exports, strings and `keep` stay. */
export function withIdentifierStyle(code: string, file: string, style: IdentifierStyle, keep: string): Promise<string> {
  const grammar = /\.[cm]?ts$/.test(file) ? 'typescript' : 'javascript';
  return withSyntaxTree(grammar, code, (root) => (root.hasError ? code : restyled(root, code, style, keep)));
}
