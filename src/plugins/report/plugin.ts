import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { reportSettings } from './settings.js';

export const reportPlugin: Plugin = definePlugin({
  name: 'report',
  topics: { report: 'Write and check generated reports' },
  settings: [reportSettings],
  commands: {
    'report snapshot': () => import('./commands/snapshot.js'),
    'report claims': () => import('./commands/claims.js'),
    'report statements': () => import('./commands/statements.js'),
  },
  rules: async () => [(await import('./drift-rule.js')).driftRule],
  reportUnits: async () => (await import('./units/all.js')).reportUnits,
  gateSteps: () => [
    { name: 'report-freshness', run: async (corpus) => (await import('./drift.js')).driftStep(corpus) },
  ],
});
