import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { contained, writable } from './paths.js';
import { type Content, put } from './put.js';
import { readBytes, sha256 } from './read.js';

// A plan that is killed between two files would leave half a change. Its record lets the next writer take that back.

const RECORD = '.arqix.undo';

const recordSchema = z.object({
  version: z.literal(1),
  /** Ties the record to this checkout, so that one that was committed by mistake does nothing elsewhere. */
  checkout: z.number(),
  steps: z.array(z.object({ file: z.string(), old: z.base64().nullable(), written: z.string().nullable() })),
});

export interface UndoStep {
  file: string;
  current: Buffer | null;
  after: Content | null;
}

const digestOf = (content: Content | null): string | null => (content === null ? null : sha256(content));

export function recordUndo(root: string, steps: readonly UndoStep[]): void {
  const record: z.infer<typeof recordSchema> = {
    version: 1,
    checkout: statSync(root).ino,
    steps: steps.map(({ file, current, after }) => ({
      file,
      old: current?.toString('base64') ?? null,
      written: digestOf(after),
    })),
  };
  put(contained(root, RECORD), JSON.stringify(record));
}

export function forgetUndo(root: string): void {
  put(join(root, RECORD), null);
}

function recordIn(root: string): z.infer<typeof recordSchema> | undefined {
  try {
    return recordSchema.parse(JSON.parse(String(readBytes(root, RECORD))));
  } catch {
    return undefined;
  }
}

/** Takes back what an interrupted plan wrote. A file that was edited since stays as it is. */
export function undoInterruptedPlan(root: string): void {
  if (!existsSync(join(root, RECORD))) return;
  const record = recordIn(root);
  for (const { file, old, written } of record?.checkout === statSync(root).ino ? record.steps.toReversed() : []) {
    if (digestOf(readBytes(root, file)) === written)
      put(writable(root, file), old === null ? null : Buffer.from(old, 'base64'));
  }
  forgetUndo(root);
}
