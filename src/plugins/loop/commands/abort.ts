import { defineCommand, dryRunFlag } from '../../../cli/command.js';
import { ArqixError } from '../../../core/errors.js';
import { reachLiveRun } from '../driver/lock.js';
import { stateOf } from '../record/facts.js';
import { findRun } from '../record/journal.js';
import { continueRun, noteFlag, runArgument } from './shared.js';

export default defineCommand({
  summary: 'Stop a run, whether it is working, waiting or interrupted',
  description: 'The run ends AbortedByHuman, and its processes are killed. Exit 0, since that is what was asked.',
  examples: ['arqix loop abort last'],
  args: runArgument,
  flags: { ...noteFlag, ...dryRunFlag },
  async run(context) {
    const { config, args, flags } = context;
    const run = findRun(config.root, args.run);
    if (stateOf(run)) throw new ArqixError(`${run.id} has ended already, as ${stateOf(run)}`);
    const reason = ['a person aborted the run', flags.note].filter(Boolean).join(': ');
    if (!flags['dry-run']) await reachLiveRun(config.root, run.id, reason);
    const result = await continueRun(
      { ...context, args: { run: run.id } },
      () => {},
      (session) => {
        if (!session.run.ending) session.record({ type: 'aborted', reason });
      },
    );
    return { ...result, failed: false };
  },
});
