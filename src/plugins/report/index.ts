export { reportPlugin } from './plugin.js';
export { reasonToSkipDrift } from './strategy.js';
export { unitText } from './unit-text.js';
