import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const servePlugin: Plugin = definePlugin({
  name: 'serve',
  commands: {
    context: () => import('./commands/context.js'),
    'config schema': () => import('./commands/config-schema.js'),
  },
});
