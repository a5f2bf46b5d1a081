import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const workPlugin: Plugin = definePlugin({ name: 'work' });
