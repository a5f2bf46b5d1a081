// Calls a candidate's function with each input, and answers on descriptor 4, one line each.
// It never gets an expected value, so code that takes over this process has no result to forge.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import module from 'node:module';
import { pathToFileURL } from 'node:url';

export interface RunnerInput {
  file: string;
  name: string;
  /** Arguments by position, since JSON has no way to leave one out of a list. */
  calls: ArrayLike<unknown>[];
}

const { stringify } = JSON;
const exit = process.exit.bind(process);

function refuseWhatJsonLoses(_key: string, value: unknown): unknown {
  const isLost = typeof value === 'number' ? !Number.isFinite(value) : /^(function|symbol|bigint)$/.test(typeof value);
  const kind = value instanceof Map || value instanceof Set ? value.constructor.name : undefined;
  if (isLost || kind)
    throw new Error(kind ? `a ${kind}` : typeof value === 'number' ? String(value) : `a ${typeof value}`);
  return value;
}

function answer(message: { isLoaded: true } | { value: unknown } | { error: string }): void {
  let line: string;
  try {
    line = stringify(message, refuseWhatJsonLoses);
  } catch (error) {
    line = stringify({ error: `returned what JSON cannot hold: ${(error as Error).message.split('\n')[0]}` });
  }
  writeFileSync(4, `${line}\n`);
}

async function load({ file, name }: RunnerInput): Promise<((...args: unknown[]) => unknown) | string> {
  if (!existsSync(file)) return `${file} does not exist`;
  if (/\.[cm]?tsx?$/.test(file)) module.register('./typescript-hooks.js', import.meta.url);
  try {
    const exports = await import(pathToFileURL(file).href);
    const found = [exports[name], exports.default?.[name], exports.default].find(
      (value) => typeof value === 'function',
    );
    return found ?? `${file} exports no function ${name}`;
  } catch (error) {
    return `${file} does not load: ${error}`;
  }
}

const input = JSON.parse(readFileSync(0, 'utf8')) as RunnerInput;
const subject = await load(input);
if (typeof subject === 'string') answer({ error: subject });
else {
  answer({ isLoaded: true });
  for (const call of input.calls) {
    try {
      const value = await subject(...Array.from(call));
      answer(value === undefined ? { error: 'returned undefined' } : { value });
    } catch (error) {
      answer({ error: `threw ${error}` });
    }
  }
}
exit(0);
