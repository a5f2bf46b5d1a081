import type { Plugin } from '../../cli/plugin.js';
import type { LoopPlugin } from '../loop/index.js';
import { usesMissions, workSettings } from './settings.js';

export const workPlugin: Plugin & LoopPlugin = {
  name: 'work',
  settings: [workSettings],
  topics: { work: 'Plan, move, accept and merge the work packages of a mission' },
  commands: {
    accept: () => import('./commands/accept.js'),
    'work accept': () => import('./commands/accept.js'),
    'work board': () => import('./commands/board.js'),
    'work check': () => import('./commands/check.js'),
    'work merge': () => import('./commands/merge.js'),
    'work move': () => import('./commands/move.js'),
    'work new': () => import('./commands/new.js'),
  },
  rules: async () => (await import('./rules.js')).workRules,
  graphSources: async (config) => (usesMissions(config) ? [(await import('./graph.js')).missionGraph] : []),
  loop: async () => (await import('./loop-extension.js')).extension,
};
