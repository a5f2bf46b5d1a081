import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { verifySettings } from './settings.js';

export const verifyPlugin: Plugin = definePlugin({
  name: 'verify',
  settings: [verifySettings],
  commands: { verify: () => import('./commands/verify.js') },
  rules: async () => [(await import('./steps.js')).unknownStepRule],
});
