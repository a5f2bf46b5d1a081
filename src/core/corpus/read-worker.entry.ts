import { parentPort, workerData } from 'node:worker_threads';
import { factsPacking } from './packed-facts.js';
import { type ReadJob, readBatches } from './read-batch.js';

// JSON crosses threads faster than a structured clone does.
await readBatches(workerData as ReadJob, 'end', (results) => {
  const heads = results.map(({ file, blob }) => ({ file, blob }));
  parentPort?.postMessage(JSON.stringify([heads, factsPacking.pack(results.map(({ facts }) => facts))]));
});
