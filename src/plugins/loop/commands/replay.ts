import { defineCommand } from '../../../cli/command.js';
import { replayRun } from '../driver/replay.js';
import { stateOf } from '../record/facts.js';
import { findRun } from '../record/journal.js';
import { lastRunArgument } from './shared.js';

export default defineCommand({
  summary: "Judge a run's recorded patches again, with no provider",
  description: 'Exit 0 if the gates say what the record says, and 1 if they do not.',
  examples: ['arqix loop replay last'],
  args: lastRunArgument,
  async run({ config, args }) {
    const run = findRun(config.root, args.run);
    const { steps, state, matches, isExact } = await replayRun(config, run);
    const lines = steps.map(
      ({ id, recorded, replayed }) =>
        `  ${id}: ${replayed}${recorded === replayed ? '' : `; the record says ${recorded}`}`,
    );
    const note = isExact
      ? []
      : ["  note: the tree that the run began with is not here, so today's working tree stood in"];
    return {
      text: [
        ...lines,
        ...note,
        `${state ?? 'not ended'}: the replay ${matches ? 'agrees with' : 'differs from'} the record`,
      ].join('\n'),
      data: { run: run.id, state, recorded_state: stateOf(run), matches, exact_baseline: isExact, steps },
      failed: !matches,
    };
  },
});
