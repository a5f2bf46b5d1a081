export { type BenchmarkTask, parseTask, TASK_FILE } from './bench/suite.js';
