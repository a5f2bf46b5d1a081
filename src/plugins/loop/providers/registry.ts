import type { Config } from '../../../core/config/config.js';
import { ArqixError } from '../../../core/errors.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { extensionsOf } from '../extension.js';
import { ANTHROPIC, LOCAL, loopSettings, OPENAI, PRESETS } from '../settings.js';
import { agentProvider } from './agent.js';
import { hostedProvider } from './hosted.js';
import { localProvider } from './local.js';
import { presetNamed } from './presets.js';
import { type Provider, ProviderFailure } from './provider.js';

/** Whoever calls `loop next` and `loop complete`. */
export const OUTSIDE = 'outside';

/** The route stops at it and hands the step out, so it is never asked. */
const outsideProvider: Provider = {
  name: OUTSIDE,
  whyNot: ({ step }) => (step === 'codegen' ? undefined : 'it serves only codegen'),
  ask: () => Promise.reject(new ProviderFailure('it answers through `arqix loop complete`')),
};

export interface Providers {
  /** Those that are built in, configured or contributed. */
  names: string[];
  named(name: string): Provider;
  /** Refuses a name from the command line that means nothing. */
  check(names: readonly string[] | undefined): void;
}

export async function providersOf(config: Config): Promise<Providers> {
  const tables = config.get(loopSettings).providers;
  const contributed = (await extensionsOf(config)).flatMap((extension) => extension.providers?.(config) ?? []);
  const fixed = [localProvider, outsideProvider, ...contributed];
  const names = [
    ...new Set([
      LOCAL,
      ANTHROPIC,
      OPENAI,
      ...PRESETS.map((preset) => `agent:${preset}`),
      ...Object.keys(tables),
      ...fixed.map(({ name }) => name),
    ]),
  ];
  const unknown = (name: string): string => {
    const meant =
      names.find(
        (known) => known.endsWith(`:${name}`) || known.startsWith(`${name}:`) || known === `agent:${presetNamed(name)}`,
      ) ?? name;
    return `there is no provider \`${name}\`${didYouMean(meant, names, '`arqix loop catalog` lists them')}`;
  };
  return {
    names,
    named(name) {
      const own = fixed.find((provider) => provider.name === name);
      if (own) return own;
      if (name.startsWith('agent:')) return agentProvider(name, tables[name] ?? {}, config.root);
      if (name.startsWith('hosted:')) return hostedProvider(name, tables[name] ?? {});
      return {
        ...outsideProvider,
        name,
        whyNot: () => (tables[name] ? 'its name must start with agent: or hosted:' : unknown(name)),
      };
    },
    check(asked = []) {
      const stranger = asked.find(
        (name) => !names.includes(name) && !(name.startsWith('agent:') && presetNamed(name.slice('agent:'.length))),
      );
      if (stranger) throw new ArqixError(unknown(stranger));
    },
  };
}
