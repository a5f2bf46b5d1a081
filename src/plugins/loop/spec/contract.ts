import { blocksUnder, type Outline } from './outline.js';

export interface Contract {
  /** As the spec writes it. */
  signature: string;
  name: string;
  parameters: string[];
}

const CALL = /([\p{L}_$][\p{L}\p{N}_$]*)\s*(?:<[^(]*>)?(?:\s*=\s*(?:async\s*)?)?\(/u;

/** The names of the parameters in the text after the opening bracket. Commas inside types do not count. */
function parameterNames(text: string): string[] {
  const parameters = [''];
  let depth = 0;
  for (const character of text.replace(/[-=]>|"[^"]*"|'[^']*'/g, '')) {
    if ('([{<'.includes(character)) depth++;
    else if (')]}>'.includes(character) && depth-- === 0) break;
    if (character === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += character;
  }
  return parameters.filter((part) => part.trim() !== '').map((part) => part.trim().split(/[\s:?=]/)[0] as string);
}

export function contractOf(outline: Outline): Contract | undefined {
  const blocks = blocksUnder(outline, /^(\d+\.?\s*)?contract\b/);
  const code = blocks.flatMap(({ type, text }) =>
    type === 'code' ? [text] : [...text.matchAll(/`([^`]+)`/g)].map(([, span]) => span as string),
  );
  const bare = blocks.map(({ text }) => text).filter((text) => /^\S+\(/.test(text));
  for (const signature of [...code, ...bare]) {
    const declaration = signature.replace(/\/\*[\s\S]*?\*\/|^\s*(\/\/|#).*$/gm, '');
    const call = CALL.exec(declaration);
    if (!call) continue;
    const parameters = parameterNames(declaration.slice(call.index + call[0].length));
    return { signature: signature.trim(), name: call[1] as string, parameters };
  }
  return undefined;
}

/** A function of several parameters takes a list in their order, or an object with their names. */
export function argumentsOf({ parameters }: Contract, input: unknown): unknown[] {
  const isVariadic = parameters[0]?.startsWith('...') ?? false;
  if ((parameters.length < 2 && !isVariadic) || typeof input !== 'object' || input === null) return [input];
  if (Array.isArray(input)) return input;
  const values = new Map(Object.entries(input));
  if (values.size === 0 || ![...values.keys()].every((key) => parameters.includes(key))) return [input];
  return parameters.slice(0, parameters.findLastIndex((name) => values.has(name)) + 1).map((name) => values.get(name));
}
