import { memoized } from '../collections.js';
import type { Config } from '../config/config.js';
import { isIndexPage, type Kind } from '../config/kinds.js';
import { isWithin } from '../files/paths.js';
import { at, type Location } from '../findings/finding.js';
import { bodyOf, bodyStartOf, frontmatterOf } from '../frontmatter/block.js';
import type { Triple } from '../frontmatter/facts.js';
import { nodeAt, offsetOf, type YamlPath, type YamlValue } from '../frontmatter/yaml-tree.js';
import { CLASSES, PROPERTIES, REQUIREMENT_KINDS, type RequirementKind } from '../graph/terms.js';
import type { Field, Item } from '../items/item.js';
import { shortPath } from '../items/keys.js';
import type { MarkdownFacts } from '../markdown/facts.js';
import { normalised, positionFinder, splitLines, withoutBom } from '../text/lines.js';

const STORY_NUMBERED_REQUIREMENT = /^REQ-(\d\d-\d\d-\d\d)-(\d\d)$/;

/** For an id such as REQ-02-01-04-01: the groups that name its story, and its own number. */
export function storyNumbering(id: string): { story: string; number: number } | undefined {
  const match = STORY_NUMBERED_REQUIREMENT.exec(id);
  return match ? { story: match[1] as string, number: Number(match[2]) } : undefined;
}

/** The story groups of a requirement that belongs to no one story. */
export const CROSS_CUTTING = '00-00-00';

/** What `doc list` calls a document of this class. */
export function catalogKindOf(type: string): string {
  return REQUIREMENT_KINDS.has(type) ? 'requirement' : type.slice(CLASSES.length);
}

const natureOf = memoized((kind: Kind): string => catalogKindOf(kind.class));

export const requirementKindsOf: (config: Config) => Kind[] = memoized(({ kinds }: Config) =>
  kinds.filter((kind) => catalogKindOf(kind.class.includes(':') ? kind.class : CLASSES + kind.class) === 'requirement'),
);

export function isAmongRequirements(config: Config, path: string): boolean {
  return requirementKindsOf(config).some(({ dir }) => dir !== '' && isWithin(path, dir));
}

/** Built once for each name, since rules ask for links by the ten thousand. */
const predicates: Record<string, string> = Object.create(null);

const WHOLE_FILE = { form: 'long' };
const NO_ITEMS: readonly Document[] = [];

const linesOf = memoized(({ text }: Document) => splitLines(withoutBom(text)));

function textOf(value: YamlValue | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function tableOf(value: YamlValue | undefined): Record<string, YamlValue> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

/** What a file gives for one document. */
export interface Reading {
  file: string;
  /** The document's own part of the file's facts, with the frontmatter that its long form would have. */
  facts: MarkdownFacts;
  home: Kind | undefined;
  /** `long` or `short` for a whole file, `outline` for a file that holds items, and for an item its format's name. */
  form: string;
  item?: Item;
  /** The keys as its author wrote them. Left out for the long form. */
  written?: Field[];
  /** Where its class is a team's own class of requirement: the built-in one above it. */
  inherits?: string;
}

/** A Markdown file below a root, or one of the items in such a file. */
export class Document {
  readonly form: Reading['form'];
  /** Set if it is only a part of its file. */
  readonly item: Item | undefined;
  readonly written: Reading['written'];
  readonly inherits: Reading['inherits'];
  /** The items that this file holds, in order of line. */
  readonly items: readonly Document[];
  readonly id: string | undefined;
  readonly iri: string | undefined;
  readonly title: string | undefined;
  readonly types: string[];
  readonly triples: Triple[];
  /** Top-level frontmatter, less `rdf` and the triples. */
  readonly fields: Record<string, YamlValue>;
  /** The catalog kind: `requirement`, `user-story`, `adr`, …, or `document`. */
  readonly kind: string;
  /** The configured kind whose rules apply. An index page has none, nor has the outline around items. */
  readonly governedBy: Kind | undefined;
  readonly status: string | undefined;
  readonly translationOf: string | undefined;
  /** `undefined` if the document declares none of the three classes; it then counts as functional. */
  readonly declaredRequirementKind: RequirementKind | undefined;
  /** Set if its id encodes a story. */
  readonly numbering: ReturnType<typeof storyNumbering>;
  /** The catalog kind of the documents in its folder. */
  private readonly nature: string | undefined;

  constructor(
    readonly file: string,
    readonly facts: MarkdownFacts,
    /** The configured kind whose folder holds the file; for an item, its own. */
    readonly home: Kind | undefined,
    private readonly read: (file: string) => string,
    { form, item, written, inherits }: Pick<Reading, 'form' | 'item' | 'written' | 'inherits'> = WHOLE_FILE,
    /** For an item, the document of its file. */
    readonly holder?: Document,
  ) {
    this.form = form;
    this.item = item;
    this.written = written;
    this.inherits = inherits;
    this.items = form === 'outline' ? [] : NO_ITEMS;
    (holder?.items as Document[] | undefined)?.push(this);
    const { frontmatter } = facts;
    this.id = frontmatter?.id;
    this.fields = frontmatter?.fields ?? {};
    this.types = frontmatter?.types ?? [];
    this.triples = frontmatter?.triples ?? [];
    this.iri = textOf(this.fields.iri);
    this.title = textOf(this.fields.title)?.trim();
    this.governedBy = form === 'outline' || (!item && isIndexPage(file)) ? undefined : home;
    this.status = this.meta('lifecycle-status');
    this.translationOf = this.meta('translation-of');
    this.numbering = this.id === undefined ? undefined : storyNumbering(this.id);
    this.nature = this.governedBy && !this.translationOf ? natureOf(this.governedBy) : undefined;
    const requirementClass = this.types.find((name) => REQUIREMENT_KINDS.has(name)) ?? inherits;
    this.declaredRequirementKind = REQUIREMENT_KINDS.get(requirementClass ?? '');
    const type = requirementClass ?? this.types.find((name) => name.startsWith(CLASSES));
    this.kind = type ? catalogKindOf(type) : this.numbering ? 'requirement' : 'document';
  }

  /** Where its id stands. */
  get location(): Location {
    return at(this.file, this.facts.frontmatter?.idAt);
  }

  /** The whole file, read now; for an item too. */
  get text(): string {
    return this.read(this.file);
  }

  /** The lines of the whole file, read once. */
  get lines(): readonly string[] {
    return linesOf(this.holder ?? this);
  }

  /** The line on which its body starts. */
  get bodyLine(): number {
    if (this.item) return this.item.bodyLine;
    const { text } = this;
    return positionFinder(text)(bodyStartOf(text)).line;
  }

  /** Its own Markdown, with LF: what follows the frontmatter, or an item's heading and fields. */
  get body(): string {
    if (!this.item) return normalised(bodyOf(this.text));
    return `${this.lines
      .slice(this.item.bodyLine - 1, this.item.endLine)
      .join('\n')
      .trimEnd()}\n`;
  }

  /** Whether it is an item that the other corpus has too, line for line. An edit of its file has then passed it by. */
  isUntouchedIn(other: { byId(id: string): Document | undefined }): boolean {
    const sourceOf = (document: Document | undefined): string | undefined =>
      document?.item &&
      document.lines
        .slice(document.item.line - 1, document.item.endLine)
        .join('\n')
        .trimEnd();
    return this.item !== undefined && sourceOf(this) === sourceOf(other.byId(this.item.id));
  }

  /** Whether it lies in the folder of a kind whose documents are of this catalog kind. */
  isGovernedAs(kind: string): boolean {
    return this.nature === kind;
  }

  get isRetired(): boolean {
    return this.status === 'retired';
  }

  /** Whether it needs no test yet. Where `draft` is only the built-in default of its kind, nobody has decided so. */
  get isDraft(): boolean {
    const kind = this.governedBy;
    if (this.status !== 'draft' || !kind?.hasDrafts) return false;
    return kind.lifecycle !== undefined || lifecycleOf('document', kind)[0] !== 'draft';
  }

  get requirementKind(): RequirementKind {
    return this.declaredRequirementKind ?? 'functional';
  }

  field(key: string): string | undefined {
    return textOf(this.fields[key]);
  }

  table(key: string): Record<string, YamlValue> {
    return tableOf(this.fields[key]);
  }

  meta(key: string): string | undefined {
    return textOf(this.table('meta')[key]);
  }

  property(key: string): string | undefined {
    return textOf(this.table('properties')[key]);
  }

  /** A nested value that may be one string or a list of them. */
  values(table: string, key: string): string[] {
    return [this.table(table)[key]].flat().flatMap((value) => textOf(value) ?? []);
  }

  /** Its triples with the property `arqix:properties/NAME` that have an object. */
  links(name: string): (Triple & { object: string })[] {
    predicates[name] ??= PROPERTIES + name;
    const predicate = predicates[name];
    return this.triples.filter(
      (triple): triple is Triple & { object: string } => triple.predicate === predicate && triple.object !== null,
    );
  }

  /**
   * Where the value stands that the long form has at this path. It parses the file again, which keeps facts small;
   * call it only for a finding.
   */
  locate(...path: YamlPath): Location {
    if (this.item) {
      const [key, index = 0] = shortPath(path);
      const field = this.item.fields.find((each) => each.key === key);
      return field ? at(this.file, field.places[Number(index)] ?? field) : this.location;
    }
    const { text } = this;
    const frontmatter = frontmatterOf(text);
    const isShortened = this.form === 'short' && !nodeAt(frontmatter?.root, path);
    const offset = offsetOf(frontmatter?.root, isShortened ? shortPath(path) : path);
    return frontmatter && offset !== undefined
      ? at(this.file, positionFinder(text)(frontmatter.yamlStart + offset))
      : this.location;
  }
}

/** A document that has an id. */
export type Identified = Document & { id: string };

export function hasId(document: Document): document is Identified {
  return document.id !== undefined;
}

/** The values that `meta.lifecycle-status` may have. New documents get the first. */
export function lifecycleOf(catalogKind: string, kind: Kind | undefined): string[] {
  if (kind?.lifecycle) return kind.lifecycle;
  const nature = catalogKind === 'document' && kind ? catalogKindOf(kind.class) : catalogKind;
  if (nature === 'requirement') return kind?.hasDrafts ? ['active', 'draft', 'retired'] : ['active', 'retired'];
  return nature === 'user-story'
    ? ['draft', 'specified', 'in-implementation', 'done', 'retired']
    : ['draft', 'final', 'retired'];
}
