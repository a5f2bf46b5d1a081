import { existsSync, realpathSync } from 'node:fs';
import { type Config, loadConfig } from '../core/config/config.js';
import { CONFIG_FILE, parseToml, pluginList } from '../core/config/validate.js';
import { readText } from '../core/files/read.js';
import { LIMITS } from '../core/limits.js';
import { withoutBom } from '../core/text/lines.js';
import type { Plugin } from './plugin.js';

/** The plugins that arqix.toml names. Whatever else is wrong with the file is for `loadConfig` to say. */
export async function addedPlugins(folder: string, builtIns: readonly Plugin[]): Promise<Plugin[]> {
  const text = existsSync(`${folder}/${CONFIG_FILE}`) ? withoutBom(readText(folder, CONFIG_FILE) ?? '') : '';
  if (!text.includes('plugins') || text.length > LIMITS.configBytes) return [];
  const specifiers = pluginList.safeParse(parseToml(text).plugins).data ?? [];
  if (specifiers.length === 0) return [];
  const { loadPlugins } = await import('./plugins/load.js');
  return loadPlugins(realpathSync(folder), text, specifiers, builtIns);
}

// arqix:implements REQ-SERVE-03
export async function openRepository(folder: string, builtIns: readonly Plugin[], plugins: boolean): Promise<Config> {
  return loadConfig(folder, plugins ? [...builtIns, ...(await addedPlugins(folder, builtIns))] : builtIns);
}
