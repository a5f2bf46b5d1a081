import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { coreShape } from '../../core/config/schema.js';
import { CONFIG_FILE, locateKey } from '../../core/config/validate.js';
import { systemCodeOf } from '../../core/errors.js';
import { packagePath } from '../../core/files/read.js';
import type { Plugin } from '../plugin.js';
import { Blame, guarded } from './guard.js';
import { pluginShape } from './shapes.js';

/** A package is found from the repository, wherever arqix itself is installed. */
async function urlOf(root: string, specifier: string, blame: Blame): Promise<string> {
  if (specifier.startsWith('.')) {
    if (!existsSync(join(root, specifier))) throw blame.error('there is no such file');
    return pathToFileURL(join(root, specifier)).href;
  }
  if (/^[/\\]|:/.test(specifier)) throw blame.error('this is neither a package nor a path that starts with ./');
  const { resolve } = await import('import-meta-resolve');
  try {
    return resolve(specifier, pathToFileURL(join(root, CONFIG_FILE)).href);
  } catch (error) {
    if (systemCodeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw blame.error(`no such package is installed here (the path of a file starts with ./)`);
  }
}

async function declarationOf(root: string, specifier: string, blame: Blame): Promise<Plugin> {
  const { default: exported } = await import(await urlOf(root, specifier, blame));
  if (exported === undefined) throw blame.error('it has no default export');
  // A function gets the API of the running arqix, so that a lone file needs nothing installed beside it.
  return typeof exported === 'function'
    ? exported(await import(pathToFileURL(packagePath('dist/index.js')).href))
    : exported;
}

function namesOf({ name, commands = {}, kinds = [] }: Plugin): string[] {
  return [
    `the name \`${name}\``,
    ...Object.keys(commands).map((id) => `the command \`${id}\``),
    ...kinds.map((kind) => `the kind \`${kind.name}\``),
  ];
}

function refuseClashes(plugin: Plugin, earlier: readonly Plugin[], blame: Blame): void {
  const taken = new Set(earlier.flatMap(namesOf));
  const clash = namesOf(plugin).find((name) => taken.has(name));
  if (clash) throw blame.error(`${clash} is taken`);
  const owned = [
    'plugins',
    ...Object.keys(coreShape),
    ...earlier.flatMap(({ settings = [] }) => settings.map(({ key }) => key)),
  ];
  const overlaps = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || b.startsWith(`${a}.`);
  const table = plugin.settings?.find(({ key }) => owned.some((other) => overlaps(key, other)));
  if (table) throw blame.error(`the table \`${table.key}\` is taken`);
}

/** Imports the plugins that arqix.toml names, in its order. */
export async function loadPlugins(
  root: string,
  configText: string,
  specifiers: string[],
  builtIns: readonly Plugin[],
): Promise<Plugin[]> {
  const added: (Plugin & { specifier: string })[] = [];
  for (const specifier of new Set(specifiers)) {
    const blame = new Blame(specifier, () => locateKey(configText, ['plugins']));
    const plugin = await blame.run('loading', () => declarationOf(root, specifier, blame));
    const earlier = [...builtIns, ...added];
    refuseClashes(blame.shaped('the default export', pluginShape, plugin), earlier, blame);
    added.push({ ...guarded(plugin, blame, earlier), specifier });
  }
  return added;
}
