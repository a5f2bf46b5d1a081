export { listDocuments, readDocument, requireDocument, searchDocuments } from './catalog.js';
export { type Creation, type NewDocument, planNewDocument } from './create/new-document.js';
export { docPlugin } from './plugin.js';
