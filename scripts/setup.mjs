// Lets `npm start` and `npm test` work on a fresh clone: install once, then build.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/esbuild')) {
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts'], {
    stdio: 'inherit',
  });
}
await import('./build.mjs');
