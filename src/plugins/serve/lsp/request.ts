import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Repository } from './repository.js';

/** What a request about one file works on. */
export interface Subject {
  repository: Repository;
  corpus: Corpus;
  file: string;
  text: TextDocument;
}
