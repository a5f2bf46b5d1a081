import { defineCommand, Flags } from '../../../cli/command.js';
import { lintFlags, runLint } from '../run-lint.js';

export default defineCommand({
  summary: 'Check frontmatter, ontology, sources and claims (the FMT, FM, ONT, SRC and CLM rules)',
  examples: ['arqix lint frontmatter', 'arqix lint frontmatter --fix'],
  flags: { ...lintFlags, 'allow-undefined-inverse': Flags.boolean({ summary: 'Turn ONT-005 off' }) },
  run: (context) => runLint(context, ['frontmatter'], context.flags['allow-undefined-inverse'] ? 'ONT-005' : undefined),
});
