import { defineCommand, Flags, strictFlag } from '../../../cli/command.js';
import { verdictResult } from '../result.js';
import { runSteps } from '../steps.js';

export default defineCommand({
  summary: 'Run the configured gate, and say why a step failed',
  description: 'The steps are those of `[policies.verify]`. They share one reading of the repository.',
  examples: ['arqix verify', 'arqix verify --fail-fast', 'arqix verify --json'],
  flags: {
    'fail-fast': Flags.boolean({ summary: 'Stop after the first step that fails' }),
    aggregate: Flags.boolean({ summary: 'Run every step; this is the default', exclusive: ['fail-fast'] }),
    ...strictFlag,
  },
  async run({ config, corpus, flags }) {
    return verdictResult(
      await runSteps(await corpus(), { failFast: flags['fail-fast'], strict: flags.strict }),
      config.root,
    );
  },
});
