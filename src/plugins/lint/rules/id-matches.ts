import { memoized } from '../../../core/collections.js';
import { compileIdPattern, withinPatternLimit } from '../../../core/config/id-pattern.js';
import type { Kind } from '../../../core/config/kinds.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { type Document, hasId } from '../../../core/corpus/document.js';
import { isWithin } from '../../../core/files/paths.js';

type IdMatches = Map<Kind, Map<Document, RegExpExecArray | null>>;

function matchIds({ config, documents }: Corpus): IdMatches {
  const matches: IdMatches = new Map();
  for (const kind of config.kinds) {
    const pattern = kind.idPattern === undefined ? undefined : compileIdPattern(kind.idPattern);
    if (!pattern) continue;
    const members = documents
      .filter(({ file, governedBy, translationOf }) => governedBy && !translationOf && isWithin(file, kind.dir))
      .filter(hasId);
    matches.set(
      kind,
      withinPatternLimit(config, kind, () => new Map(members.map((member) => [member, pattern.exec(member.id)]))),
    );
  }
  return matches;
}

/** A failure is kept too, or each rule would wait anew for a pattern that runs out of time. */
const outcomeOf = memoized((corpus: Corpus): IdMatches | { error: unknown } => {
  try {
    return matchIds(corpus);
  } catch (error) {
    return { error };
  }
});

/** For each kind with a valid `id-pattern`: how it matches the id of each document below its folder, at any depth. */
export function idMatchesOf(corpus: Corpus): IdMatches {
  const outcome = outcomeOf(corpus);
  if ('error' in outcome) throw outcome.error;
  return outcome;
}
