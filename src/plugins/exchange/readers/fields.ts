import { ArqixError } from '../../../core/errors.js';
import { useOneOf } from '../../../core/text/suggest.js';

// Which column or attribute holds what.

const FIELDS = ['id', 'title', 'text', 'notes', 'links', 'parent', 'property', 'ignore'] as const;
export type Field = (typeof FIELDS)[number];

/** Each field's usual names, and then those that count only where no usual one is there. */
const NAMES: Partial<Record<Field, string[]>> = {
  id: [
    'id uid key',
    'reqid requirementid identifier objectidentifier objectid issuekey itemid workitemid',
    'no nr number reqno requirementno requirementnumber ref reference absolutenumber #',
  ],
  title: ['title name header', 'summary heading objectheading requirementtitle requirementname titel'],
  text: [
    'text description statement',
    'requirement requirementtext requirementdescription requirementstatement objecttext primarytext',
    'body content beschreibung anforderung',
  ],
  notes: ['notes'],
  links: ['links link tracesto derivedfrom satisfies covers refines dependson linkedworkitems'],
  parent: ['parent parents parentid parentids parentrequirement'],
};

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([field, ranks]) =>
    ranks.flatMap((names, rank) => names.split(' ').map((name) => [name, { field: field as Field, rank }] as const)),
  ),
);

/** Blind to case, spaces and punctuation. */
export function bareName(name: string): string {
  return (
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') || name.trim()
  );
}

/** What names mean. The lower rank wins, and what the user maps wins over all. */
export class FieldNames {
  private readonly mapped = new Map<string, Field>();
  private readonly bareNames = new Map<string, string>();

  constructor(private readonly map: Map<string, string>) {
    for (const [name, word] of map) {
      const field = FIELDS.find((each) => each === word) ?? MEANINGS.get(word)?.field;
      if (!field) throw new ArqixError(`\`${word}\` is no field${useOneOf(word, FIELDS)}`);
      this.mapped.set(bareName(name), field);
    }
  }

  meaningOf(name: string): { field: Field; rank: number } | undefined {
    const bare = this.bareNames.get(name) ?? bareName(name);
    this.bareNames.set(name, bare);
    const field = this.mapped.get(bare);
    return field ? { field, rank: -1 } : MEANINGS.get(bare);
  }

  /** A mapping that names nothing is a slip, and would leave its field to a guess. */
  requireMapped(names: string[], file: string): void {
    const present = new Set(names.map(bareName));
    const missing = [...this.map.keys()].find((name) => !present.has(bareName(name)));
    if (missing !== undefined)
      throw new ArqixError(`--map names \`${missing}\`, which is not there${useOneOf(missing, names)}`, { file });
  }
}
