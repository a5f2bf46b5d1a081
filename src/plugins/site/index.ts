import type { Config } from '../../core/config/config.js';
import type { BuildOptions } from './build.js';

export { type Build, type BuildOptions, buildSite } from './build.js';

/** Serves a built site until the process ends, and returns its address. */
export async function serveSite(config: Config, options: BuildOptions & { port?: number }): Promise<string> {
  return (await import('./serve.js')).serveSite(config, options);
}
