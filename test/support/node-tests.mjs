// Runs a project's test/*.test.mjs with node:test, as `node --test` does, but without a process for each file.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

for (const name of readdirSync('test').filter((file) => file.endsWith('.test.mjs'))) {
  const path = resolve('test', name);
  await import(pathToFileURL(path)).catch((error) => void test(path, () => Promise.reject(error)));
}
