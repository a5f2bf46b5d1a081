import { ArqixError, systemCodeOf } from '../core/errors.js';
import { didYouMean } from '../core/text/suggest.js';
import {
  allowsPlugins,
  asksForHelp,
  leadingWords,
  peekFlag,
  peekFormat,
  splitCommand,
  wordsFirst,
} from './arguments.js';
import { reportFailure } from './failure.js';
import type { Plugin } from './plugin.js';

/** Words that oclif's own plugins answer. */
const OCLIF_COMMANDS = /^(help|autocomplete)(:|$)/;

function loadersOf(plugins: readonly Plugin[]): NonNullable<Plugin['commands']> {
  return Object.assign({}, ...plugins.map((plugin) => plugin.commands));
}

/** The repository's own plugins, if this command line may need one of their commands. */
async function pluginsFor(argv: string[], builtIns: readonly Plugin[]): Promise<Plugin[]> {
  const builtIn = splitCommand(argv, Object.keys(loadersOf(builtIns)));
  const mayGoOn = !builtIn || leadingWords(argv).length > builtIn.id.split(' ').length;
  if (!allowsPlugins(argv) || !mayGoOn) return [];
  const [{ findRoot }, { addedPlugins }] = await Promise.all([import('../core/config/config.js'), import('./open.js')]);
  try {
    return await addedPlugins(peekFlag(argv, 'root') ?? findRoot(process.cwd()), builtIns);
  } catch (error) {
    // A built-in command meets the same error when it opens the repository, and help should work regardless.
    if (!builtIn && !asksForHelp(argv) && argv.length > 0 && !OCLIF_COMMANDS.test(argv[0] ?? '')) throw error;
    return [];
  }
}

/** oclif offers its suggestion as a question, which only a person at a terminal can answer. */
function refuseUnknown(argv: string[], ids: string[]): void {
  const words = leadingWords(argv).map((index) => argv[index]);
  const topics = ids.map((id) => id.split(' ')[0] as string);
  const isKnownTopic = topics.includes(words[0] ?? '');
  const asksForList = words.length === 0 || (isKnownTopic && words.length === 1);
  if (OCLIF_COMMANDS.test(words[0] ?? '') || (peekFormat(argv) === 'text' && (asksForList || process.stdin.isTTY)))
    return;
  const typed = words.slice(0, isKnownTopic ? 2 : 1).join(' ');
  const advice = didYouMean(typed, isKnownTopic ? ids : [...ids, ...topics], 'see `arqix --help`');
  throw new ArqixError(`\`${typed}\` is not a command${advice}`);
}

async function dispatch(argv: string[], builtIns: readonly Plugin[]): Promise<void> {
  const added = await pluginsFor(argv, builtIns);
  const loaders = loadersOf([...builtIns, ...added]);
  const ids = Object.keys(loaders);
  const call = splitCommand(argv, ids);
  const load = call && loaders[call.id];
  if (call && load && !asksForHelp(argv)) {
    // Everyday commands skip oclif's plugin discovery, which costs more than most of them take.
    const [{ runCommand }, { default: command }] = await Promise.all([import('./run-command.js'), load()]);
    return runCommand(call.id, command, call.rest, builtIns);
  }
  if (!call) refuseUnknown(argv, ids);
  const { runOclif } = await import('./oclif.js');
  return runOclif(call ? [...call.id.split(' '), '--help'] : wordsFirst(argv), builtIns, added);
}

/** Runs one command line. Exit codes: 0 fine, 1 findings, 2 could not run. */
export async function runCli(argv: string[], builtIns: readonly Plugin[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => process.exit(systemCodeOf(error) === 'EPIPE' ? process.exitCode : 2));
  }
  await dispatch(argv, builtIns).catch((error: unknown) => reportFailure(error, peekFormat(argv)));
}
