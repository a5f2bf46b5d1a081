// One floor: what Node needs to start, and to read and hash each file below a folder. Dot entries are left out.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

const digest = createHash('sha256');
const folders = [process.argv[2]];
for (const folder of folders) {
  for (const entry of readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name[0] !== '.')) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) folders.push(path);
    else digest.update(readFileSync(path));
  }
}
console.log(digest.digest('hex'));
