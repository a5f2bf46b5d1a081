import { parentPort } from 'node:worker_threads';
import { draftOf, type RenderSettings } from './draft.js';

function draftAsJson([source, settings]: [string, RenderSettings]): string {
  try {
    return JSON.stringify(draftOf(source, settings));
  } catch {
    // The main thread meets the same fault, and knows the file to name.
    return '';
  }
}

parentPort?.on('message', (batch: [string, RenderSettings][] | 'end') => {
  if (batch === 'end') parentPort?.close();
  else parentPort?.postMessage(batch.map(draftAsJson));
});
