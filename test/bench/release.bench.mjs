// The release report against the site's first build, each with no cache.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, median, row, syntheticRepository, timeArqix } from './tools.mjs';

const cwd = syntheticRepository(10_000);
commitAll(cwd);
const before = () => {
  for (const folder of ['site', 'release', '.arqix/cache']) rmSync(join(cwd, folder), { recursive: true, force: true });
};
// In turns, since the machine's speed drifts.
const turns = [1, 2, 3].map(() => ({
  site: timeArqix('publish site --built-in', { cwd, runs: 1, before }),
  release: timeArqix('report release --out release', { cwd, runs: 1, before }),
}));
const share = median(turns.map(({ site, release }) => (100 * release.seconds) / site.seconds));
const seconds = median(turns.map(({ release }) => release.seconds));
row('release report of 10,000 requirements', share, '% of site', 100, `${seconds.toFixed(2)} s`);
row('  its peak memory', Math.max(...turns.map(({ release }) => release.megabytes)), 'MB', 1000);
