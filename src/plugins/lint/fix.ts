import type { Corpus } from '../../core/corpus/corpus.js';
import type { Write } from '../../core/files/plan.js';
import type { Finding } from '../../core/findings/finding.js';

/** One repair can uncover another, as a new key that is then out of order. */
const MOST_PASSES = 5;

/** The writes that apply every safe repair, and the findings that would remain. */
export async function planFixes(
  original: Corpus,
  findingsOf: (corpus: Corpus) => Promise<Finding[]>,
): Promise<{ writes: Write[]; remaining: Finding[] }> {
  const writes = new Map<string, Write & { after: string }>();
  let remaining = await findingsOf(original);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let changed = false;
    for (const { fix, file: ownFile, fixFile: file = ownFile } of remaining) {
      if (!fix || file === undefined) continue;
      const earlier = writes.get(file);
      const current = earlier?.after ?? original.read(file);
      const after = fix(current);
      if (after === current) continue;
      writes.set(file, { file, before: earlier?.before ?? current, after });
      changed = true;
    }
    if (!changed) break;
    remaining = await findingsOf(await original.with(new Map([...writes].map(([file, { after }]) => [file, after]))));
  }
  return { writes: [...writes.values()], remaining };
}
