import { parentPort, workerData } from 'node:worker_threads';
import { type ReadJob, readBatches } from './read-batch.js';

// JSON crosses threads faster than a structured clone does.
await readBatches(workerData as ReadJob, (results) => parentPort?.postMessage(JSON.stringify(results)));
