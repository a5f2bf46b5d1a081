import type { Corpus } from '../corpus/corpus.js';

/** What an agent may not see. */
export interface Hidden {
  /** Whether the whole file is hidden, its name included. */
  hides(file: string): boolean;
  /** What may be shown of files that are hidden in part. */
  texts?: ReadonlyMap<string, string>;
}

/** The corpus as an agent may see it. Nothing that is computed from it can reveal what is hidden. */
export async function visibleCorpus(corpus: Corpus, hidden: Hidden | undefined): Promise<Corpus> {
  const texts = new Map<string, string | null>(hidden?.texts);
  for (const file of corpus.files.keys()) if (hidden?.hides(file)) texts.set(file, null);
  return texts.size === 0 ? corpus : corpus.with(texts);
}
