import * as z from 'zod';

export type CommandLine = string | string[];

/** A program with its arguments: a list, or one text that is split at white space. No shell reads it. */
export const commandLine: z.ZodType<CommandLine> = z.union(
  [z.string(), z.array(z.string())],
  'must name a program, as a text or as a list of arguments',
);

export function wordsOf(command: CommandLine): string[] {
  return typeof command === 'string' ? (command.match(/\S+/g) ?? []) : command;
}
