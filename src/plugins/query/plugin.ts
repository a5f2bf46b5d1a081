import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const queryPlugin: Plugin = definePlugin({ name: 'query' });
