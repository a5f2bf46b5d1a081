import * as z from 'zod';
import { defineSettings } from '../../core/config/settings.js';

export const inventorySettings = defineSettings({
  key: 'inventory',
  schema: z.strictObject({
    skills: z
      .record(z.string(), z.string('expected a version in quotes, such as "1.2"'))
      .default({})
      .describe('The version that each named skill must have'),
  }),
});
