import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const publishPlugin: Plugin = definePlugin({ name: 'publish' });
