export { type Build, type BuildOptions, buildSite } from './build.js';
export { serveSite } from './serve.js';
export { standaloneGraph } from './standalone-graph.js';
