import type { Corpus } from '../../../core/corpus/corpus.js';
import { REQUIREMENT_KINDS } from '../../../core/graph/terms.js';
import { csvTable } from '../../../core/text/tables.js';
import { KEYWORDS, sentenceOf, statementDocuments } from '../../lint/index.js';

export function statementsCsv(corpus: Corpus): string {
  const rows = statementDocuments(corpus).map((document) => {
    const kinds = document.types.flatMap((type) => REQUIREMENT_KINDS.get(type) ?? []);
    const sentence = sentenceOf(document)?.count === 1 ? sentenceOf(document) : undefined;
    const modality = sentence?.keywords.toSorted((a, b) => KEYWORDS.indexOf(a) - KEYWORDS.indexOf(b)).join(';');
    return [document.id, kinds.length === 1 ? kinds[0] : '', modality, sentence?.pattern, sentence?.subject];
  });
  return csvTable(['requirement', 'kind', 'modality', 'pattern', 'subject'], rows);
}
