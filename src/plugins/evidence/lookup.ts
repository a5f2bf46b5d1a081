import type { Corpus } from '../../core/corpus/corpus.js';
import type { Identified } from '../../core/corpus/document.js';
import { ArqixError } from '../../core/errors.js';
import { didYouMean } from '../../core/text/suggest.js';

export function unknownId(corpus: Corpus, id: string): ArqixError {
  return new ArqixError(`no document has the id \`${id}\`${didYouMean(id, corpus.allIds(), 'see `arqix doc list`')}`);
}

export function documentWithId(corpus: Corpus, id: string): Identified {
  const document = corpus.byId(id);
  if (!document) throw unknownId(corpus, id);
  return document;
}
