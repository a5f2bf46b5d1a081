import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { changeSettings, renderSettings } from './settings.js';

export const publishPlugin: Plugin = definePlugin({ name: 'publish', settings: [renderSettings, changeSettings] });
