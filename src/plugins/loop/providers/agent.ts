import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ProviderSettings } from '../settings.js';
import { lastWords } from '../workspace/process.js';
import { readAgentOutput } from './agent-output.js';
import { PRESET_COMMANDS, type PresetName, presetNamed } from './presets.js';
import { type Provider, ProviderFailure, type ProviderRequest } from './provider.js';

const DEFAULT_SECONDS = 1800;

function presetArguments(
  preset: PresetName,
  model: string | undefined,
  { headroom, files, step }: ProviderRequest,
): string[] {
  return [
    ...(model ? ['--model', model] : []),
    ...(preset === 'claude-code' && headroom.usd !== undefined ? ['--max-budget-usd', String(headroom.usd)] : []),
    // aider edits the files that it is given.
    ...(preset === 'aider' && step === 'codegen' ? [...files().texts.keys()].map((file) => `./${file}`) : []),
  ];
}

function whyNotRunnable(program: string, root: string): string | undefined {
  const folders = program.includes('/') ? [root] : [...(process.env.PATH ?? '').split(':'), 'node_modules/.bin'];
  const found = folders.map((folder) => resolve(root, folder, program)).filter(existsSync);
  if (found.length === 0) return `\`${program}\` was not found; install it, or correct the command`;
  return found.some((path) => statSync(path).mode & 0o111)
    ? undefined
    : `\`${program}\` is not executable; \`chmod +x\` it`;
}

/** Any command. Its exit code says whether it worked, and never whether the work is right. */
export function agentProvider(name: string, settings: ProviderSettings, root: string): Provider {
  const preset = settings.command ? undefined : (settings.preset ?? presetNamed(name.slice('agent:'.length)));
  const command = settings.command ?? (preset && PRESET_COMMANDS[preset]) ?? [];
  const [program] = command;
  return {
    name,
    whyNot() {
      if (program === undefined) return `it is not configured; give [loop.providers."${name}"] a command or a preset`;
      return whyNotRunnable(program, root);
    },
    async ask(request) {
      const { prompt, headroom, step, isLastResort } = request;
      const line = [
        ...command,
        ...(settings.args ?? []),
        ...(preset ? presetArguments(preset, settings.model, request) : []),
      ];
      const seconds = Math.min(
        settings['timeout-seconds'] ?? DEFAULT_SECONDS,
        headroom.seconds ?? Number.POSITIVE_INFINITY,
      );
      // aider opens its prompt by name, which works for a shell's pipe and not for the socket that Node gives.
      const piped = preset === 'aider' ? ['/bin/sh', '-c', 'cat | exec "$@"', 'sh', ...line] : line;
      const result = await request.exec(piped, { input: prompt, seconds });
      const { error, ...reply } = readAgentOutput(result.stdout);
      if (result.status === 0 && !result.exceeded && !error) return { ...reply, model: reply.model ?? settings.model };
      // With nobody left to ask, what it wrote before it gave up is worth a test run.
      if (step === 'codegen' && isLastResort && !result.exceeded && result.hasChanged()) return reply;
      throw new ProviderFailure(`it ${result.fate}${error ? `: ${error}` : lastWords(result)}`, reply);
    },
  };
}
