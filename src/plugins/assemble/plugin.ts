import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const assemblePlugin: Plugin = definePlugin({ name: 'assemble' });
