// Runs every NAME.bench.mjs in this folder, or those named: npm run bench -- verify
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const wanted = process.argv.slice(2);
console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const file of readdirSync(new URL('.', import.meta.url)).sort()) {
  const name = file.replace(/\.bench\.mjs$/, '');
  if (name === file || (wanted.length > 0 && !wanted.includes(name))) continue;
  console.log(`\n${name}`);
  await import(`./${file}`);
}
