import { defineCommand, Flags } from '../../../cli/command.js';
import { ArqixError } from '../../../core/errors.js';
import { findRun, readPatch } from '../record/journal.js';
import { reportPage } from '../record/report.js';
import { summaryOf } from '../record/summary.js';
import { timelineOf } from '../record/timeline.js';
import { lastRunArgument } from './shared.js';

export default defineCommand({
  summary: 'Show a run step by step',
  examples: ['arqix loop show last', 'arqix loop show last --patch'],
  args: lastRunArgument,
  flags: {
    patch: Flags.boolean({ summary: 'Print the patch of the last candidate instead', exclusive: ['report'] }),
    report: Flags.boolean({ summary: 'Print the report instead' }),
  },
  run({ config, args, flags }) {
    const run = findRun(config.root, args.run);
    if (flags.report) return { raw: reportPage(run) };
    if (flags.patch) {
      const last = run.candidates.at(-1);
      if (!last) throw new ArqixError(`${run.id} made no candidate, so it has no patch`);
      return { raw: readPatch(config.root, run, last).toString() };
    }
    const timeline = timelineOf(run);
    const lines = timeline.flatMap(({ iteration, phase, title, details }) => [
      `${String(iteration).padStart(2)} ${phase.padEnd(14)}${title}`,
      ...details.flatMap((detail) => detail.split('\n')).map((line) => ' '.repeat(19) + line),
    ]);
    return { text: lines.join('\n'), data: { ...summaryOf(run), timeline } };
  },
});
