import * as z from 'zod';
import { defineSettings, innerPath } from '../../core/config/settings.js';

export const verifySettings = defineSettings({
  key: 'policies.verify',
  schema: z.strictObject({
    steps: z
      .array(z.string())
      .default(['format', 'lint', 'trace-scan', 'coverage', 'ratchet', 'freshness'])
      .describe('Steps of `verify`, in order'),
    informational: z
      .array(z.string())
      .default(['coverage', 'freshness'])
      .describe('Steps whose findings do not fail `verify`'),
    'ratchet-baseline': innerPath
      .optional()
      .describe('Matrix that the ratchet compares with; by default the one in the reports folder'),
    'ratchet-against': z.string().optional().describe('Git revision that the ratchet compares with instead'),
  }),
});
