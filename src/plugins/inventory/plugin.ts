import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { hasOptedIn } from './location.js';
import { inventorySettings } from './settings.js';

export const inventoryPlugin: Plugin = definePlugin({
  name: 'inventory',
  settings: [inventorySettings],
  commands: { 'report inventory': () => import('./commands/inventory.js') },
  rules: async () => (await import('./reasons.js')).inventoryRules,
  snapshotExtras: async (config) => (hasOptedIn(config) ? [(await import('./view.js')).planView] : []),
  gateSteps: () => [
    {
      name: 'inventory',
      joins: ({ config }) => (hasOptedIn(config) ? 'first' : undefined),
      run: async (corpus) => (await import('./view.js')).inventoryStep(corpus),
    },
  ],
});
