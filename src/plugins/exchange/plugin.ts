import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const exchangePlugin: Plugin = definePlugin({ name: 'exchange' });
