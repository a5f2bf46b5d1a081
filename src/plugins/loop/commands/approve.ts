import { defineCommand, dryRunFlag } from '../../../cli/command.js';
import { capFlags, capsOf, providerFlag } from '../options.js';
import { continueRun, noteFlag, recordResumption, requireWaiting, runArgument } from './shared.js';

export default defineCommand({
  summary: 'Let a run that waits for approval try further repairs',
  description:
    'The count of repairs starts again. The caps stay, unless you raise them here. An approval never stands in for a green gate.',
  examples: ['arqix loop approve last --max-iterations 10 --max-units 70'],
  args: runArgument,
  flags: { ...noteFlag, ...providerFlag, ...capFlags, ...dryRunFlag },
  run: (context) =>
    continueRun(
      context,
      (run) => requireWaiting(run, 'approval'),
      async (session) => {
        const { flags } = context;
        await recordResumption(session, flags.provider);
        session.record({ type: 'approved', note: flags.note, caps: { ...session.run.setup.caps, ...capsOf(flags) } });
      },
    ),
});
