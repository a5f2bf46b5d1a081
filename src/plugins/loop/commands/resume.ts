import { defineCommand, dryRunFlag } from '../../../cli/command.js';
import { providerFlag } from '../options.js';
import { continueRun, recordResumption, runArgument } from './shared.js';

export default defineCommand({
  summary: 'Go on with a run that was interrupted',
  description:
    'Starts at the first step that the journal does not have, so no finished step is paid for again. A run that has ended stays as it is.',
  examples: ['arqix loop resume last', 'arqix loop resume last --provider agent:codex'],
  args: runArgument,
  flags: { ...providerFlag, ...dryRunFlag },
  run: (context) =>
    continueRun(
      context,
      () => {},
      (session) => recordResumption(session, context.flags.provider),
    ),
});
