// Starting Node and compiling arqix takes far longer than most commands do. So where the process is not the subject,
// a worker's tests share one, which calls the same `main` as bin/run.js. ARQIX_TEST_SPAWN=1 turns that off.
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

const signal = new Int32Array(new SharedArrayBuffer(4));
const { port1: answers, port2 } = new MessageChannel();
let relay: Worker;

export function runInResident(call) {
  relay ??= new Worker(new URL('resident.mjs', import.meta.url), {
    execArgv: [],
    workerData: { answers: port2, signal },
    transferList: [port2],
  });
  relay.unref();
  Atomics.store(signal, 0, 0);
  relay.postMessage(call);
  Atomics.wait(signal, 0, 0);
  const { died, ...result } = receiveMessageOnPort(answers).message;
  if (died) throw new Error(`arqix ${call.argv.join(' ')} ${died}`);
  return result;
}
