// Preloaded into arqix to make the Nth change to the disk go wrong. FAULT is `kill:N`, `full:N` or `count`.
const fs = require('node:fs');

const [fault, at] = process.env.FAULT.split(':');
let changes = 0;
let depth = 0;

for (const name of ['writeSync', 'writeFileSync', 'appendFileSync', 'renameSync', 'rmSync', 'unlinkSync']) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    const isCounted = depth === 0 && target !== 1 && target !== 2 && !String(target).includes('.arqix/cache');
    if (isCounted && ++changes >= Number(at)) {
      const writes = /^(write|append)/.test(name);
      // A write that is cut short leaves its first half behind.
      depth++;
      if (writes)
        real(
          target,
          Buffer.from(rest[0]).subarray(0, rest[0].length >> 1),
          ...(name === 'writeSync' ? [] : rest.slice(1)),
        );
      depth--;
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      if (writes) throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    }
    depth++;
    try {
      return real(target, ...rest);
    } finally {
      depth--;
    }
  };
}
require('node:module').syncBuiltinESMExports();
if (fault === 'count') process.on('exit', () => process.stderr.write(`changes: ${changes}\n`));
