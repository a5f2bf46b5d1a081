import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const measurePlugin: Plugin = definePlugin({
  name: 'measure',
  commands: {
    'loop bench': () => import('./commands/bench.js'),
    'loop inspect': () => import('./commands/inspect.js'),
  },
});
