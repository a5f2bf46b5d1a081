import { defineCommand } from '../../../cli/command.js';
import { reachLiveRun } from '../driver/lock.js';
import { findRun } from '../record/journal.js';
import { runsResult } from '../record/summary.js';
import { lastRunArgument } from './shared.js';

export default defineCommand({
  summary: 'Say where a run stands',
  examples: ['arqix loop status', 'arqix loop status 20260105-090300-slug-3fa9c1 --json'],
  args: lastRunArgument,
  async run({ config, args }) {
    const run = findRun(config.root, args.run);
    const isLive = run.phase !== 'terminal' && (await reachLiveRun(config.root, run.id));
    const result = runsResult([run]);
    return {
      ...result,
      text: `${result.text}${isLive ? '\n  a process is working on it now' : ''}`,
      data: { ...result.data, live: isLive },
      failed: false,
    };
  },
});
