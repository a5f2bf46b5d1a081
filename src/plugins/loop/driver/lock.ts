import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { ArqixError } from '../../../core/errors.js';
import { runKey } from '../workspace/scratch.js';

// A live run listens on a socket. Unlike a process id or a lock file, it stops answering the moment its process dies.

/** Not in TMPDIR: the path of a socket may have only about 100 bytes. */
function socketOf(root: string, run: string): string {
  return `/tmp/arqix-loop-${process.getuid?.()}-${runKey(root, run)}.sock`;
}

/** Whether a process is working on the run. With a reason, it is told to abort, and this waits until it has let go. */
export function reachLiveRun(root: string, run: string, abortReason?: string): Promise<boolean> {
  return new Promise((resolve) => {
    let isLive = false;
    const socket = connect(socketOf(root, run), () => {
      isLive = true;
      if (abortReason === undefined) socket.end();
      else socket.write(abortReason);
    });
    socket
      .on('error', () => {})
      .on('close', () => resolve(isLive))
      .resume();
  });
}

/** Makes this process the only one that works on the run. Returns how to let go. */
export async function holdRun(root: string, run: string, onAbort: (reason: string) => void): Promise<() => void> {
  const busy = new ArqixError(`another process is working on ${run}; wait for it, or \`arqix loop abort ${run}\``);
  if (await reachLiveRun(root, run)) throw busy;
  const path = socketOf(root, run);
  rmSync(path, { force: true });
  const callers = new Set<{ destroy(): void }>();
  const server = createServer((socket) =>
    callers.add(socket.on('error', () => {}).on('data', (reason) => onAbort(String(reason)))),
  );
  await new Promise<void>((resolve, reject) =>
    server.on('error', (error) => reject(error.message.includes('EADDRINUSE') ? busy : error)).listen(path, resolve),
  );
  return () => {
    server.close();
    for (const caller of callers) caller.destroy();
  };
}
