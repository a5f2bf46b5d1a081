import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { siteSettings } from './settings.js';

export const sitePlugin: Plugin = definePlugin({
  name: 'site',
  settings: [siteSettings],
  commands: { 'report graph': () => import('./commands/graph.js') },
});
