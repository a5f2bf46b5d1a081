import { defineCommand } from '../../../cli/command.js';
import { LINT_GROUPS } from '../../../core/findings/rule.js';
import { lintFlags, runLint } from '../run-lint.js';

export default defineCommand({
  summary: 'Check documents and markers against every rule',
  description: 'Errors fail the command; warnings do so only with --strict. `arqix explain RULE` describes a rule.',
  examples: [
    'arqix lint',
    'arqix lint --fix',
    'arqix lint --strict --json',
    'arqix lint --changed origin/main',
    'arqix lint --baseline',
    'arqix lint --format sarif',
  ],
  flags: lintFlags,
  run: (context) => runLint(context, LINT_GROUPS),
});
