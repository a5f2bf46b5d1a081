import { defineCommand, Flags } from '../../../cli/command.js';
import { lintFlags, runLint } from '../run-lint.js';

export default defineCommand({
  summary: 'Check requirements, their sentences and their stories (the REQ, US and EARS rules)',
  examples: ['arqix lint requirements'],
  flags: { ...lintFlags, 'allow-unlinked-stories': Flags.boolean({ summary: 'Turn REQ-LNK-006 off' }) },
  run: (context) =>
    runLint(context, ['requirements'], context.flags['allow-unlinked-stories'] ? 'REQ-LNK-006' : undefined),
});
