// Holds the direction of imports: plugins → cli → core, and between plugins only through index.ts, never in a circle.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

const source = process.argv[2] ?? 'src';
const RANK = { core: 0, cli: 1, plugins: 2 };
const SPECIFIER = /(?:\bfrom |\bimport[ (])\s*'(\.[^']*)'/g;

const problems = [];
const uses = new Map();

function check(file, target) {
  const [[layer, plugin], [targetLayer, targetPlugin, ...rest]] = [file.split('/'), target.split('/')];
  if (!(layer in RANK)) return;
  if (!(RANK[targetLayer] <= RANK[layer])) problems.push(`${file} imports ${target}, which is above it`);
  if (layer !== 'plugins' || targetLayer !== 'plugins' || plugin === targetPlugin) return;
  if (rest.join('/') !== 'index.js') problems.push(`${file} imports ${target}; use that plugin's index.ts`);
  uses.set(plugin, new Set(uses.get(plugin)).add(targetPlugin));
}

function findCircle(plugin, trail = []) {
  if (trail.includes(plugin)) return [...trail.slice(trail.indexOf(plugin)), plugin];
  return [...(uses.get(plugin) ?? [])].map((next) => findCircle(next, [...trail, plugin])).find(Boolean);
}

for (const entry of readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
  const file = entry.replaceAll(sep, '/');
  for (const [, specifier] of readFileSync(join(source, entry), 'utf8').matchAll(SPECIFIER)) {
    check(file, posix.join(posix.dirname(file), specifier));
  }
}
const circle = [...uses.keys()].map((plugin) => findCircle(plugin)).find(Boolean);
if (circle) problems.push(`plugins import each other in a circle: ${circle.join(' → ')}`);

console.log(problems.join('\n') || 'imports point one way');
process.exitCode = problems.length > 0 ? 1 : 0;
