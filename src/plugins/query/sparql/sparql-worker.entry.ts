import { parentPort, workerData } from 'node:worker_threads';
import { literal, type Quad, Store, type Term } from 'oxigraph';
import { messageOf } from '../../../core/errors.js';
import type { Job, PlainTerm, Reply } from './protocol.js';
import { queryForm } from './text.js';

interface SparqlJson {
  head: { vars?: string[] };
  boolean?: boolean;
  results?: { bindings: Record<string, { type: string; value: string; datatype?: string }>[] };
}

const MOST_RESERVED_BYTES = 256 * 1024 * 1024;
const TYPES: Record<string, PlainTerm['type']> = { uri: 'iri', NamedNode: 'iri', bnode: 'blank', BlankNode: 'blank' };

const { nquads, queries } = workerData as Job;
const store = new Store();

function plain(term: Term): PlainTerm {
  const datatype = term.termType === 'Literal' ? term.datatype.value : undefined;
  return { type: TYPES[term.termType] ?? 'literal', value: term.value, datatype };
}

function answer(query: string): Reply {
  if (/^(CONSTRUCT|DESCRIBE)$/.test(queryForm(query))) {
    const rows = (store.query(query) as Quad[]).map(({ subject, predicate, object }) =>
      [subject, predicate, object].map(plain),
    );
    return { type: 'table', columns: ['subject', 'predicate', 'object'], rows };
  }
  const { head, boolean, results } = JSON.parse(store.query(query, { results_format: 'json' }) as string) as SparqlJson;
  if (!results) return { type: 'truth', value: boolean === true };
  const columns = head.vars ?? [];
  const rows = results.bindings.map((binding) =>
    columns.map((column): PlainTerm | undefined => {
      const term = Object.hasOwn(binding, column) ? binding[column] : undefined;
      return term && { ...term, type: TYPES[term.type] ?? 'literal' };
    }),
  );
  return { type: 'table', columns, rows };
}

const reply = (message: Reply): void => parentPort?.postMessage(message);

// WebAssembly memory grows in small steps, and each step costs a garbage collection. One large value grows it at once.
(literal(' '.repeat(Math.min(4 * nquads.length, MOST_RESERVED_BYTES))) as unknown as { free(): void }).free();
// One odd IRI in a document must not make the whole graph unusable.
store.load(nquads, { format: 'application/n-quads', lenient: true, no_transaction: true });
reply({ type: 'loaded' });
for (const query of queries) {
  try {
    reply(answer(query));
  } catch (error) {
    reply({ type: 'error', message: messageOf(error) });
  }
}
