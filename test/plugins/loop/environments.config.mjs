import { defineConfig } from 'vitest/config';
import config from '../../../vitest.config.mjs';

export default defineConfig({ test: { ...config.test, include: ['test/plugins/loop/*.check.ts'] } });
