import { defineCommand, dryRunFlag } from '../../../cli/command.js';
import { applyRun, pendingChanges } from '../driver/apply.js';
import { withSession } from '../driver/session.js';
import { withBench } from '../driver/standalone.js';
import { findRun } from '../record/journal.js';
import { runArgument } from './shared.js';

export default defineCommand({
  summary: "Put a run's change into the working tree",
  description: 'Only for a run that ended Succeeded. If any part conflicts with a later edit, nothing is changed.',
  examples: ['arqix loop apply last', 'arqix loop apply last --dry-run'],
  args: runArgument,
  flags: dryRunFlag,
  async run({ config, args, flags: { 'dry-run': isDry } }) {
    const run = findRun(config.root, args.run);
    const files = isDry
      ? await withBench(config, async ({ store }) => pendingChanges(config.root, store, run).map(({ path }) => path))
      : await withSession(config, run.id, (session) => {
          session.reopen();
          return applyRun(session);
        });
    const lines = files.map((file) => `${isDry ? 'would change' : 'changed'} ${file}`);
    return {
      text: lines.join('\n') || 'the working tree has this change already',
      data: { run: run.id, files, applied: !isDry },
    };
  },
});
