import * as z from 'zod';
import { ArqixError, laterFormatMessage } from '../../../core/errors.js';

/** Of a mission's files. The layout is spec-kitty's, which has no version, so a file without one is of version 1. */
export const MISSION_FORMAT = 1;

const stamped = z.object({ arqix_format: z.number() });

/** Comes before any other check, since a later version may differ in every field. */
export function assertKnownFormat(value: unknown, where: { file: string; line?: number }): void {
  const version = stamped.safeParse(value).data?.arqix_format ?? MISSION_FORMAT;
  if (version > MISSION_FORMAT) throw new ArqixError(laterFormatMessage(version), where);
}
