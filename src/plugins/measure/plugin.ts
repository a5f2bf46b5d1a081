import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { definePlugin, type Plugin } from '../../cli/plugin.js';
import type { LoopPlugin } from '../loop/index.js';

export const measurePlugin: Plugin & LoopPlugin = {
  ...definePlugin({
    name: 'measure',
    commands: {
      'loop bench': () => import('./commands/bench.js'),
      'loop inspect': () => import('./commands/inspect.js'),
      'loop metrics': () => import('./commands/metrics.js'),
      'loop monitor': () => import('./commands/monitor.js'),
      'loop promote': () => import('./commands/promote.js'),
      'loop queue': () => import('./commands/queue.js'),
    },
    // The path is spelt out, so that a repository without runs never loads the loop.
    reportUnits: async ({ root }) =>
      existsSync(join(root, '.arqix/runs')) ? [(await import('./metrics.js')).metricsUnit] : [],
  }),
  loop: () => ({ runAll: async (context, request) => (await import('./queue/run-all.js')).runAll(context, request) }),
};
