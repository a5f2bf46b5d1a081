// A whole run on a spec, with the rule engine: three candidates, their reruns and the holdout.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, commitAll, env, freshFolder, nodeStart, row, timeArqix } from './tools.mjs';

const cwd = freshFolder();
const arqix = (line) => execFileSync(process.execPath, [BIN, ...line.split(' ')], { cwd, env, encoding: 'utf8' });
arqix('loop init --example');
commitAll(cwd);

const RUN = 'loop run slug --no-knowledge';
const { state, iterations, isolation } = JSON.parse(arqix(`${RUN} --json`));
if (state !== 'Succeeded' || iterations !== 3) throw new Error(`the run ends ${state} after ${iterations} iterations`);

const { seconds } = timeArqix(RUN, {
  cwd,
  before: () => rmSync(join(cwd, '.arqix'), { recursive: true, force: true }),
});
row(
  'loop run, three iterations',
  seconds / nodeStart(),
  'node starts',
  40,
  `${seconds.toFixed(2)} s, isolation: ${isolation}`,
);
