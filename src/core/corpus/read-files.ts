import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Config } from '../config/config.js';
import { packagePath } from '../files/read.js';
import { type ReadJob, type ReadResult, type ReadTask, readBatches } from './read-batch.js';

/** Starting a thread costs about as much as reading this many files. */
const FILES_PER_WORKER = 2000;
const MOST_WORKERS = 7;

/** Reads files into facts, on this thread and, for many files, on others. The results are in no order. */
export async function readFiles(config: Config, tasks: ReadTask[]): Promise<ReadResult[]> {
  const job: ReadJob = {
    root: config.root,
    languages: config.values.languages,
    readsTags: config.values.markers.openfasttrace,
    tasks,
    taken: new Int32Array(new SharedArrayBuffer(4)),
  };
  const results: ReadResult[] = [];
  const length = Math.min(availableParallelism() - 1, MOST_WORKERS, Math.floor(tasks.length / FILES_PER_WORKER));
  const workers = Array.from({ length }, () => {
    const worker = new Worker(packagePath('dist/read-worker.js'), {
      workerData: job,
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    worker.on('message', (batch: string) => results.push(...(JSON.parse(batch) as ReadResult[])));
    return once(worker, 'exit');
  });
  // Pausing between batches lets timers run, such as the one that keeps the lock alive.
  const deliver = (batch: ReadResult[]): Promise<void> => setImmediate(void results.push(...batch));
  await Promise.all([readBatches(job, deliver), ...workers]);
  return results;
}
