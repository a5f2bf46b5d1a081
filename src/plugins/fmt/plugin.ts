import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { rulesStep } from '../../core/findings/rules-step.js';

export const fmtPlugin: Plugin = definePlugin({
  name: 'fmt',
  commands: {
    fmt: () => import('./commands/fmt.js'),
    finalise: () => import('./commands/finalise.js'),
  },
  rules: async () => (await import('./rules.js')).formatRules,
  gateSteps: () => [rulesStep('format', 'format')],
});
