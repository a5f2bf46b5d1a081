// What only the published package needs: type declarations, and the schema of arqix.toml.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TYPES = join('dist', 'types');

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.types.json'], {
  stdio: ['ignore', process.stderr, 'inherit'],
});

// The compiler declares every module. The API reaches few of them.
const reached = new Set([join(TYPES, 'index.d.ts')]);
for (const file of reached) {
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()['"](\.[^'"]*)\.js['"]/g)) {
    reached.add(join(dirname(file), `${path}.d.ts`));
  }
}
for (const name of readdirSync(TYPES, { recursive: true })) {
  if (name.endsWith('.d.ts') && !reached.has(join(TYPES, name))) rmSync(join(TYPES, name));
}

writeFileSync(
  'dist/arqix.schema.json',
  execFileSync(process.execPath, ['bin/run.js', 'config', 'schema', '--no-plugins']),
);
