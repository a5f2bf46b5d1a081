import * as z from 'zod';
import type { Config } from '../../../core/config/config.js';
import { loadCorpus } from '../../../core/corpus/load.js';
import { withRepositoryLock } from '../../../core/files/lock.js';
import { applyPlan } from '../../../core/files/plan.js';
import { planNewDocument } from '../../doc/index.js';

export const creation = z.strictObject({
  kind: z.string().describe('Such as requirement, user-story or adr'),
  title: z.string(),
  statement: z
    .string()
    .optional()
    .describe('The sentence of a requirement ("When …, the system SHALL …."), or else the first paragraph'),
  type: z.enum(['functional', 'quality', 'constraint']).optional().describe('Class of a requirement'),
  story: z.string().optional().describe("Id of a requirement's story; both get their link"),
  workflow: z.string().optional().describe("Id of a story's workflow"),
  id: z.string().optional().describe('By default the next free one'),
  set: z.record(z.string(), z.string()).optional().describe("Values for the placeholders of the kind's template"),
  dry_run: z.boolean().default(false).describe('Say what would be written, and write nothing'),
});

export function createDocument(config: Config, { dry_run, ...request }: z.infer<typeof creation>): Promise<object> {
  return withRepositoryLock(config.root, async () => {
    const { writes, ...created } = planNewDocument(await loadCorpus(config, { cache: 'read' }), request);
    const [, ...others] = applyPlan(config.root, writes, { dryRun: dry_run }).map(({ file }) => file);
    return { ...created, also_written: others, dry_run };
  });
}
