import { defineCommand } from '../../../cli/command.js';
import { lintFlags, runLint } from '../run-lint.js';

export default defineCommand({
  summary: 'Check ids, includes, links and lifecycles (the LNT rules)',
  examples: ['arqix lint run'],
  flags: lintFlags,
  run: (context) => runLint(context, ['run']),
});
