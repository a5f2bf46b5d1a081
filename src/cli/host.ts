import { ArqixError, systemCodeOf } from '../core/errors.js';
import { didYouMean } from '../core/text/suggest.js';
import { asksForHelp, peekFormat, splitCommand } from './arguments.js';
import { reportFailure } from './failure.js';
import type { Plugin } from './plugin.js';

/** Words that oclif's own plugins answer. */
const OCLIF_COMMANDS = /^(help|autocomplete)(:|$)/;

async function dispatch(argv: string[], plugins: readonly Plugin[]): Promise<void> {
  const loaders = Object.assign({}, ...plugins.map((plugin) => plugin.commands)) as NonNullable<Plugin['commands']>;
  const ids = Object.keys(loaders);
  const call = splitCommand(argv, ids);
  const load = call && loaders[call.id];
  if (call && load && !asksForHelp(argv)) {
    // Everyday commands skip oclif's plugin discovery, which costs more than most of them take.
    const [{ runCommand }, { default: command }] = await Promise.all([import('./run-command.js'), load()]);
    return runCommand(call.id, command, call.rest, plugins);
  }
  if (!call && peekFormat(argv) === 'json' && !OCLIF_COMMANDS.test(argv[0] ?? '')) {
    const words = argv
      .filter((word) => !word.startsWith('-') && word !== 'json')
      .slice(0, 2)
      .join(' ');
    throw new ArqixError(`\`${words}\` is not a command${didYouMean(words, ids, 'see `arqix --help`')}`);
  }
  const { runOclif } = await import('./oclif.js');
  return runOclif(call ? [...call.id.split(' '), '--help'] : argv, plugins);
}

/** Runs one command line. Exit codes: 0 fine, 1 findings, 2 could not run. */
export async function runCli(argv: string[], plugins: readonly Plugin[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => process.exit(systemCodeOf(error) === 'EPIPE' ? process.exitCode : 2));
  }
  await dispatch(argv, plugins).catch((error: unknown) => reportFailure(error, peekFormat(argv)));
}
