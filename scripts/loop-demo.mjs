// Shows a run going green with no key, in a folder that is removed afterwards.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const bin = fileURLToPath(new URL('../bin/run.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'arqix-demo-'));
const arqix = (line, stdio) => execFileSync(process.execPath, [bin, ...line.split(' ')], { cwd: folder, stdio });

try {
  console.log('\n$ arqix loop init --example && arqix loop run slug --apply');
  arqix('loop init --example', 'pipe');
  arqix('loop run slug --apply', 'inherit');
  console.log(`\n$ cat src/slug.mjs\n${readFileSync(join(folder, 'src/slug.mjs'), 'utf8')}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
