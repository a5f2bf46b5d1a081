import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const loopPlugin: Plugin = definePlugin({ name: 'loop' });
