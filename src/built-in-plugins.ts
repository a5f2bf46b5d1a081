import type { Plugin } from './cli/plugin.js';
import { anticheatPlugin } from './plugins/anticheat/plugin.js';
import { assemblePlugin } from './plugins/assemble/plugin.js';
import { evidencePlugin } from './plugins/evidence/plugin.js';
import { exchangePlugin } from './plugins/exchange/plugin.js';
import { inventoryPlugin } from './plugins/inventory/plugin.js';
import { loopPlugin } from './plugins/loop/plugin.js';
import { publishPlugin } from './plugins/publish/plugin.js';
import { queryPlugin } from './plugins/query/plugin.js';
import { servePlugin } from './plugins/serve/plugin.js';
import { workPlugin } from './plugins/work/plugin.js';

export const builtInPlugins: Plugin[] = [
  assemblePlugin,
  publishPlugin,
  evidencePlugin,
  queryPlugin,
  loopPlugin,
  anticheatPlugin,
  workPlugin,
  inventoryPlugin,
  exchangePlugin,
  servePlugin,
];
