// What passes between the command and the thread that runs Oxigraph.

export interface Job {
  nquads: string;
  queries: string[];
}

export interface PlainTerm {
  type: 'iri' | 'blank' | 'literal';
  value: string;
  datatype?: string;
}

export type Reply =
  | { type: 'loaded' }
  | { type: 'error'; message: string }
  | { type: 'truth'; value: boolean }
  | { type: 'table'; columns: string[]; rows: (PlainTerm | undefined)[][] };
