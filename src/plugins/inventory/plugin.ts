import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const inventoryPlugin: Plugin = definePlugin({ name: 'inventory' });
