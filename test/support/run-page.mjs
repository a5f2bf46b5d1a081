// Follows a page of the manual in the current folder. Each `sh` block must succeed, unless a `text` block after it
// shows its output: then each line of that must be printed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const page = process.argv[2];
const { children } = unified().use(remarkParse).parse(readFileSync(page, 'utf8'));
const blocks = children.filter(({ type, lang }) => type === 'code' && ['sh', 'text'].includes(lang));
if (blocks.length === 0) throw new Error(`${page} has no commands`);

for (const [index, { lang, value }] of blocks.entries()) {
  if (lang !== 'sh') continue;
  const shown = blocks[index + 1]?.lang === 'text' ? blocks[index + 1].value : undefined;
  const { status, stdout, stderr } = spawnSync('sh', [shown ? '-c' : '-ec', value], { encoding: 'utf8' });
  const output = stdout + stderr;
  if (!shown && status !== 0) throw new Error(`${page}: exit ${status} from\n${value}\n\n${output}`);
  const missing = shown?.split('\n').filter((line) => !output.split('\n').includes(line)) ?? [];
  if (missing.length > 0) throw new Error(`${page} promises:\n${missing.join('\n')}\nbut the output is:\n${output}`);
}
console.log(`${page}: ${blocks.length} blocks hold`);
