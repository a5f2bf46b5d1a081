import { defineCommand, dryRunFlag } from '../../../cli/command.js';
import { continueRun, noteFlag, requireWaiting, runArgument } from './shared.js';

export default defineCommand({
  summary: 'End a run that waits for approval',
  description: 'The run ends AbortedByHuman. Exit 0, since that is what was asked.',
  examples: ['arqix loop reject last --note "the requirement is wrong"'],
  args: runArgument,
  flags: { ...noteFlag, ...dryRunFlag },
  async run(context) {
    const reason = ['a person rejected further repairs', context.flags.note].filter(Boolean).join(': ');
    const result = await continueRun(
      context,
      (run) => requireWaiting(run, 'approval'),
      (session) => session.record({ type: 'aborted', reason }),
    );
    return { ...result, failed: false };
  },
});
