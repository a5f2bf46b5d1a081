// A process that runs one command line after another. See resident.ts.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isMainThread, parentPort, workerData } from 'node:worker_threads';

const PATIENCE_MS = 120_000;
/** Each start of git copies this process's page tables, so the heap is kept small. Few commands run long enough to repay the optimiser. */
const LEAN = ['--max-semi-space-size=4', '--heap-growing-percent=20', '--single-threaded-gc', '--no-opt'];

/** In a thread of the test, which is blocked meanwhile: passes each call on, and wakes the test with the answer. */
function relay({ answers, signal }) {
  let resident;
  let timer;
  const answer = (result) => {
    clearTimeout(timer);
    answers.postMessage(result);
    Atomics.store(signal, 0, 1);
    Atomics.notify(signal, 0);
  };
  parentPort.on('message', (call) => {
    resident ??= fork(fileURLToPath(import.meta.url), { env: call.env, execArgv: LEAN, stdio: ['ignore', 1, 2, 'ipc'] })
      .on('message', answer)
      .on('exit', (status, killedBy) => {
        const died = resident.killed ? 'hangs' : `ended its process with ${status ?? killedBy}`;
        resident = undefined;
        answer({ died });
      });
    // A command that hangs fails its own test, and the next one gets a new process.
    timer = setTimeout(() => resident.kill('SIGKILL'), PATIENCE_MS);
    resident.send(call);
  });
}

async function run({ cwd, env, argv }) {
  const { main } = await import('../../dist/main.js');
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    process[name].removeAllListeners('error').write = (text) => {
      output[name] += text;
      return true;
    };
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.exitCode = 0;
  await main(argv);
  process.send({ status: process.exitCode, ...output });
}

if (isMainThread) process.on('message', run).on('disconnect', () => process.exit());
else relay(workerData);
