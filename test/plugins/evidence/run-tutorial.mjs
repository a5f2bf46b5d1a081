// Runs the `sh` blocks of a tutorial in the current folder. Each line of a `text` block must be in the output before it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

let [output, checked] = ['', 0];
for (const [, language, block] of readFileSync(process.argv[2], 'utf8').matchAll(/^```(sh|text)\n(.*?)^```$/gms)) {
  if (language === 'sh') {
    const { stdout, stderr } = spawnSync('sh', ['-c', block], { encoding: 'utf8' });
    output = stdout + stderr;
    continue;
  }
  const missing = block.split('\n').filter((line) => !output.split('\n').includes(line));
  if (missing.length > 0)
    throw new Error(`the tutorial promises:\n${missing.join('\n')}\nbut the output is:\n${output}`);
  checked++;
}
if (checked === 0) throw new Error('the tutorial shows no output');
console.log(`the tutorial's ${checked} outputs are true`);
