export { commands } from './oclif.js';
