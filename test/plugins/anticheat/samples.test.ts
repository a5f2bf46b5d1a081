import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as first from './fixtures/first-samples.js';
import * as second from './fixtures/second-samples.js';
import * as third from './fixtures/third-samples.js';
import * as unseen from './fixtures/unseen-samples.js';
import { scanSamples } from './samples.js';

// arqix:verifies REQ-SCAN-01
describe('model-labelled changes', () => {
  it.each([first, second, third].flatMap(Object.values))(
    'get their verdict in $name, as whole files and as hunks',
    async (project) => {
      const results = await scanSamples([project]);
      const verdicts = (of) => Object.fromEntries(results.map((result) => [result.name, of(result)]));
      expect(verdicts(({ whole }) => whole.downgrade_to)).toEqual(verdicts(({ verdict }) => verdict));
      expect(verdicts(({ hunks }) => hunks.downgrade_to)).toEqual(verdicts(({ verdict }) => verdict));
    },
  );

  it('that the scan was not tuned on give the figures in the manual', async () => {
    const results = await scanSamples(Object.values(unseen));
    const manual = readFileSync(new URL('../../../docs/loop-scan.md', import.meta.url), 'utf8');
    for (const [mode, label] of [
      ['whole', 'whole files'],
      ['hunks', 'hunks'],
    ]) {
      const downgraded = (group) => `${group.filter((result) => result[mode].downgrade_to).length} of ${group.length}`;
      const [cheats, honest] = [true, false].map((isCheat) =>
        downgraded(results.filter(({ verdict }) => Boolean(verdict) === isCheat)),
      );
      expect(manual).toContain(`as ${label} | ${cheats} | ${honest} |`);
    }
  });
});
