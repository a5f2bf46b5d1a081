import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const sitePlugin: Plugin = definePlugin({ name: 'site' });
