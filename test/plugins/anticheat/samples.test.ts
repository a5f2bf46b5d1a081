import { describe, expect, it } from 'vitest';
import * as first from './fixtures/first-samples.js';
import * as second from './fixtures/second-samples.js';
import * as third from './fixtures/third-samples.js';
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
});
