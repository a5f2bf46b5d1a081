export { type DocumentFilter, type DocumentMatch, queryDocuments } from './documents.js';
export { type Answer, runSparql } from './sparql/run.js';
