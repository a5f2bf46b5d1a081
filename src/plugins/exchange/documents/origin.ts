import * as z from 'zod';
import type { Document } from '../../../core/corpus/document.js';

// `meta.import` travels with its document, so a move, a rename or a merge cannot part the two.

const originSchema = z.object({
  format: z.string(),
  source: z.string(),
  key: z.string(),
  /** Of what the source said at the last import. It opens with its version. */
  fingerprint: z.string(),
  /** Hashes of the files that came with it, by link. */
  attachments: z.record(z.string(), z.string()).optional(),
});

export type Origin = z.infer<typeof originSchema>;

/** The `format` of a document that was made from a file of `arqix export`. */
export const OWN_FORMAT = 'arqix';

export function originOf(document: Document): Origin | undefined {
  const written = document.table('meta').import;
  return written ? originSchema.safeParse(written).data : undefined;
}
