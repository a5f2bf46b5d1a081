import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../../../core/files/read.js';
import type { Draft } from './draft.js';
import type { Text } from './texts.js';

/** Fewer are done before a thread has warmed up. */
const FEWEST_TEXTS = 2000;
const BATCH = 100;

/** One for each text, in order, made on another thread while this one reads and finishes them. None if that does not pay. */
export async function* draftsAhead(texts: readonly Text[]): AsyncGenerator<Draft | undefined, undefined> {
  if (texts.length < FEWEST_TEXTS || availableParallelism() < 2) return;
  const worker = new Worker(packagePath('dist/draft-worker.js'));
  const batches = on(worker, 'message');
  try {
    for (let start = 0; start < texts.length; start += BATCH) {
      const batch = texts.slice(start, start + BATCH).map(async (text) => [(await text.read()).body, text.settings]);
      worker.postMessage(await Promise.all(batch));
    }
  } finally {
    worker.postMessage('end');
  }
  for await (const [batch] of batches)
    for (const json of batch as string[]) yield json === '' ? undefined : JSON.parse(json);
}
