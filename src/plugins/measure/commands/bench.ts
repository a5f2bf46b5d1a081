import { Args, defineCommand } from '../../../cli/command.js';
import { compareResults, comparisonText } from '../bench/compare.js';

export default defineCommand({
  summary: 'Compare two result files',
  examples: ['arqix loop bench before.json after.json'],
  args: {
    reference: Args.string({ description: 'Results to compare with', required: true }),
    candidate: Args.string({ description: 'Results of the same tasks', required: true }),
  },
  run({ args }) {
    const comparison = compareResults(args.reference, args.candidate);
    return { text: comparisonText(comparison, args.reference, args.candidate), data: comparison };
  },
});
