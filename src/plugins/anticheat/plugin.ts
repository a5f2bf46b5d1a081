import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const anticheatPlugin: Plugin = definePlugin({
  name: 'anticheat',
  commands: { 'loop scan': () => import('./commands/scan.js') },
});
