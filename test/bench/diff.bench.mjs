// `diff` across a commit that rewords one of 10,000 requirements, against a warm `verify` of the same tree.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, row, syntheticRepository, timeArqix } from './tools.mjs';

const cwd = syntheticRepository(10_000);
commitAll(cwd);
const folder = join(cwd, 'docs/en/architecture/req');
const file = join(folder, readdirSync(folder).sort()[0]);
writeFileSync(file, readFileSync(file, 'utf8').replace(' SHALL ', ' SHALL always '));
commitAll(cwd);

const verify = timeArqix('verify', { cwd }).seconds;
for (const line of ['diff HEAD~1', 'diff HEAD~1 HEAD']) {
  const { seconds, megabytes } = timeArqix(line, { cwd });
  const note = `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB; verify ${verify.toFixed(2)} s`;
  row(`${line}, 10,000 requirements`, seconds / verify, 'warm verifies', 3, note);
}
