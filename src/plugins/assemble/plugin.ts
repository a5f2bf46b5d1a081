import { definePlugin, type Plugin } from '../../cli/plugin.js';
import { assembleSettings, publishSettings } from './settings.js';

export const assemblePlugin: Plugin = definePlugin({ name: 'assemble', settings: [assembleSettings, publishSettings] });
