import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/fixtures/**', 'test/browser/**'],
    // Some tests wait for a time limit or a lock, and a further worker uses the core meanwhile.
    maxWorkers: availableParallelism() + 1,
    // Files share a worker, and with it the arqix process that is loaded and compiled already.
    isolate: false,
    // Tests start real processes, and a busy CI machine stretches each of them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
