import { definePlugin, type Plugin } from '../../cli/plugin.js';
import type { Config } from '../../core/config/config.js';
import { graphSettings, querySettings } from './settings.js';

const hasQueries = (config: Config): boolean => Object.keys(config.get(querySettings)).length > 0;

export const queryPlugin: Plugin = definePlugin({
  name: 'query',
  settings: [graphSettings, querySettings],
  topics: { graph: 'Take the graph elsewhere' },
  commands: {
    'doc query': () => import('./commands/doc-query.js'),
    'graph export': () => import('./commands/graph-export.js'),
    query: () => import('./commands/query.js'),
  },
  rules: async (config) => (hasQueries(config) ? (await import('./saved.js')).savedRules(config) : []),
  reportUnits: async (config) => (hasQueries(config) ? (await import('./saved.js')).savedReportUnits(config) : []),
});
