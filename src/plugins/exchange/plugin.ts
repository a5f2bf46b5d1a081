import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const exchangePlugin: Plugin = definePlugin({
  name: 'exchange',
  commands: {
    import: () => import('./commands/import.js'),
    export: () => import('./commands/export.js'),
  },
  rules: async () => (await import('./rules.js')).exchangeRules,
});
