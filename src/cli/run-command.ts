import { stripVTControlCharacters } from 'node:util';
import { parse } from '@oclif/core/parser';
import { findRoot, loadConfig } from '../core/config/config.js';
import { ArqixError, messageOf, Refusal } from '../core/errors.js';
import { gates } from '../core/findings/finding.js';
import { didYouMean } from '../core/text/suggest.js';
import { allFlags, type Command, type Context, type Result } from './command.js';
import { renderResult } from './output/render.js';
import type { Plugin } from './plugin.js';

async function parseArguments(
  id: string,
  command: Command,
  argv: string[],
): Promise<Pick<Context, 'flags' | 'args' | 'argv'>> {
  const flags = allFlags(command);
  // Without this, oclif waits on standard input for an argument that is left out.
  const args = Object.fromEntries(
    Object.entries(command.args ?? {}).map(([name, arg]) => [name, { ...arg, ignoreStdin: true }]),
  );
  try {
    const parsed = await parse(argv, { flags, args, strict: !command.variadic });
    return { flags: parsed.flags, args: parsed.args, argv: parsed.argv as string[] };
  } catch (error) {
    const reason = stripVTControlCharacters(messageOf(error))
      .replace(/\s*See more help.*/s, '')
      .replace(/\s+/g, ' ');
    const unknown = /^Nonexistent flags?: (--[\w-]+)/.exec(reason)?.[1];
    const see = `see \`arqix ${id} --help\``;
    const advice = unknown
      ? didYouMean(
          unknown,
          Object.keys(flags).map((name) => `--${name}`),
          see,
        )
      : `; ${see}`;
    throw new ArqixError(reason + advice);
  }
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

async function resultOf(command: Command, context: Context): Promise<Result> {
  try {
    return await command.run(context);
  } catch (error) {
    if (error instanceof Refusal) return { findings: error.findings };
    throw error;
  }
}

/** Parses, runs and prints one command, and sets the exit code. */
export async function runCommand(
  id: string,
  command: Command,
  argv: string[],
  plugins: readonly Plugin[],
): Promise<void> {
  const parsed = await parseArguments(id, command, argv);
  const { json, format: named, root } = parsed.flags as { json?: boolean; format: string; root?: string };
  const format = json ? 'json' : named;
  const config = loadConfig(root ?? (command.startsRepository ? process.cwd() : findRoot(process.cwd())), plugins);
  let hasShownProgress = false;
  const context: Context = {
    ...parsed,
    format,
    config,
    corpus: async (options) => {
      const { loadCorpus } = await import('../core/corpus/load.js');
      return loadCorpus(config, { cache: parsed.flags['dry-run'] ? 'read' : 'update', ...options });
    },
    progress: (line) => {
      hasShownProgress = true;
      showProgress(line);
    },
  };
  const result = await resultOf(command, context).finally(() => hasShownProgress && showProgress(''));
  const { findings = [], findingsAreAside, failed = !findingsAreAside && gates(findings) } = result;
  process.exitCode = result.couldNotRun ? 2 : Number(failed);
  if (findingsAreAside && format === 'text') process.stderr.write(renderResult({ findings }, format));
  process.stdout.write(renderResult(result, format, config.root));
}
