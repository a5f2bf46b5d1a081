import type { Edit } from './edits.js';
import type { Label } from './landmarks.js';

/** The names of a page's footnotes and link definitions. Two files may each have a `[^1]`, but one page may not. */
export class LabelSpace {
  private readonly uses = new Map<string, number>();

  /** Takes in the labels of one more file, and renames those that are taken. */
  admit(labels: readonly Label[]): Edit[] {
    const defined = new Set(labels.filter(({ defines }) => defines).map(({ name }) => name));
    const suffixes = new Map<string, string>();
    for (const name of defined) {
      let count = this.uses.get(name);
      if (count === undefined) {
        this.uses.set(name, 1);
        continue;
      }
      do count++;
      while (this.uses.has(`${name}-${count}`) || defined.has(`${name}-${count}`));
      this.uses.set(name, count).set(`${name}-${count}`, 1);
      suffixes.set(name, `-${count}`);
    }
    return labels.flatMap(({ name, start, end, withSuffix }) => {
      const suffix = suffixes.get(name);
      return suffix ? { start, end, text: withSuffix(suffix) } : [];
    });
  }
}
