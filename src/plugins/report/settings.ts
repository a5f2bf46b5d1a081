import * as z from 'zod';
import { defineSettings } from '../../core/config/settings.js';

export const reportSettings = defineSettings({
  key: 'policies.reports',
  schema: z.strictObject({
    'snapshot-strategy': z
      .string()
      .default('committed')
      .describe('When `verify` checks reports for drift: committed (always), main-only or on-demand (never)'),
  }),
});
