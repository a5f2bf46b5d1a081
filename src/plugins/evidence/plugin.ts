import { definePlugin, type Plugin } from '../../cli/plugin.js';

export const evidencePlugin: Plugin = definePlugin({ name: 'evidence' });
