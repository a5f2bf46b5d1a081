import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/fixtures/**', 'test/browser/**'],
    // Workers mostly wait for a child process, so no core need be kept free.
    maxWorkers: '100%',
    // Files share a worker, and with it the arqix process that is loaded and compiled already.
    isolate: false,
    // Tests start real processes, and a busy CI machine stretches each of them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
