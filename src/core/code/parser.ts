import { createRequire } from 'node:module';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import { messageOf } from '../errors.js';

const load = createRequire(import.meta.url);
const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<typeof import('@vscode/tree-sitter-wasm')> | undefined;

async function startRuntime(): Promise<typeof import('@vscode/tree-sitter-wasm')> {
  const treeSitter = load('@vscode/tree-sitter-wasm') as typeof import('@vscode/tree-sitter-wasm');
  // By default V8 optimises a grammar's huge lexer after a few lines, and a short run waits for that before it ends.
  (load('node:v8') as typeof import('node:v8')).setFlagsFromString('--wasm-tiering-budget=200000000');
  await treeSitter.Parser.init();
  return treeSitter;
}

/** No ArqixError, which would be taken for a fault of the file that is being read. Its code marks it as the system's. */
function startFailure(grammar: string, error: unknown): Error {
  const reason = messageOf(error);
  const remedy = /memory/i.test(reason)
    ? 'lift the limit on virtual memory (`ulimit -v`), or set NODE_OPTIONS=--disable-wasm-trap-handler'
    : 'install arqix again, and run Node with WebAssembly';
  return Object.assign(new Error(`the ${grammar} parser cannot start: ${reason}; ${remedy}`), { code: 'ENOPARSER' });
}

async function createParser(grammar: string): Promise<Parser> {
  try {
    runtime ??= startRuntime();
    const { Parser, Language } = await runtime;
    const language = await Language.load(load.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
    return new Parser().setLanguage(language);
  } catch (error) {
    throw startFailure(grammar, error);
  }
}

/** Parses with a grammar that is loaded on first use. The tree is freed after `read`, so keep no node. */
export async function withSyntaxTree<T>(grammar: string, text: string, read: (root: Node) => T): Promise<T> {
  const parser = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (!tree) throw new Error(`the ${grammar} parser gave no tree`);
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
