import { posix } from 'node:path';
import type { Include } from '../../core/annotations/directives.js';
import { memoized } from '../../core/collections.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { folderOf } from '../../core/files/paths.js';
import { sha256 } from '../../core/files/read.js';
import type { Finding } from '../../core/findings/finding.js';
import { bodyStartOf } from '../../core/frontmatter/block.js';
import type { Item } from '../../core/items/item.js';
import { normalised } from '../../core/text/lines.js';
import { AssemblyFault, IncludeGraph, type Source } from './include-graph.js';
import { type Edit, edited, type Span } from './markdown/edits.js';
import { headingEdits } from './markdown/headings.js';
import { LabelSpace } from './markdown/labels.js';
import { type Landmarks, landmarksOf } from './markdown/landmarks.js';
import { rebaseEdits } from './markdown/links.js';
import { joinedBlocks } from './markdown/seams.js';
import { assembleSettings } from './settings.js';

/** One file read for a page. The names are those of the assembly log. */
export interface Step {
  include: string;
  chapter_id: string;
  sha256: string;
  bytes: number;
  at_line: number;
  level: number | null;
}

/** A page with its includes in place. All text has LF line ends, and ends in one unless it is empty. */
export interface Expansion {
  /** With its fences. */
  frontmatter: string;
  body: string;
  /** The page itself, then its includes, depth first. */
  steps: Step[];
  /** Why the page cannot be assembled. `body` is then empty. */
  fault?: Finding;
}

type Lines = Pick<Item, 'line' | 'bodyLine' | 'endLine'>;

/** Where a file goes in its page. */
interface Placement {
  /** Its path as the log gives it, with `..` not folded. */
  logged: string;
  atLine: number;
  /** The level that its first heading gets, or `null` to leave the headings. */
  level: number | null;
  levelInForce: number;
  /** Set if only this item of the file is wanted. */
  item?: Lines;
}

function endingInNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

const partsOf = memoized(({ text }: Source) => {
  const bodyStart = bodyStartOf(text);
  const frontmatter = endingInNewline(normalised(text.slice(0, bodyStart)));
  const body = endingInNewline(normalised(text.slice(bodyStart)));
  return { frontmatter, body, linesAbove: frontmatter.split('\n').length - 1 };
});

const marksOf = memoized((source: Source) => landmarksOf(partsOf(source).body));
const digestOf = memoized(({ text }: Source) => ({ sha256: sha256(text), bytes: Buffer.byteLength(text) }));

/** Each line of the body, with its end. */
const linesOf = memoized((source: Source): Span[] =>
  [...partsOf(source).body.matchAll(/[^\n]*\n/g)].map(({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
  })),
);

function shiftEdits(source: Source, { headings }: Landmarks, shift: number): Edit[] {
  const { body, linesAbove } = partsOf(source);
  return headings.flatMap((heading) => {
    const depth = heading.depth + shift;
    if (depth >= 1 && depth <= 6) return headingEdits(body, heading, depth);
    const words = body.slice(heading.start, heading.end).split('\n')[0];
    const where = { file: source.file, line: linesAbove + heading.line, column: 1 };
    const message = `the heading \`${words}\` would move to level ${depth}, outside 1 to 6; give its include another level=`;
    throw new AssemblyFault('ASM-005', where, message);
  });
}

/** An id with a dot was no id to 0.3, and its logs stay comparable with ours. */
function chapterId({ facts }: Source, logged: string): string {
  const id = facts.frontmatter?.id;
  return id === undefined || id.includes('.') ? posix.parse(logged).name : id;
}

class Page {
  readonly steps: Step[] = [];
  private readonly labels = new LabelSpace();

  constructor(
    private readonly file: string,
    private readonly defaultLevel: string | undefined,
  ) {}

  async place(source: Source, { logged, atLine, level, levelInForce, item }: Placement): Promise<string> {
    const { body, linesAbove } = partsOf(source);
    const chapter = chapterId(source, logged);
    this.steps.push({ include: logged, chapter_id: chapter, ...digestOf(source), at_line: atLine, level });
    const offsetOf = (line: number): number => linesOf(source)[line - linesAbove - 1]?.start ?? body.length;
    const [start, end] = item ? [offsetOf(item.bodyLine), offsetOf(item.endLine + 1)] : [0, body.length];
    const children = source.children.filter(
      ({ include: { line } }) => !item || (item.line <= line && line <= item.endLine),
    );
    if (atLine === 0 && children.length === 0) return body.slice(start, end);

    const marks = await marksOf(source);
    const sections = marks.headings.filter(({ nested }) => !nested);
    const shift = level === null ? 0 : level - (sections[0]?.depth ?? level);
    const edits = [
      ...shiftEdits(source, marks, shift),
      ...rebaseEdits(body, marks.targets, source.file, this.file),
      ...this.labels.admit(marks.labels),
    ];
    const ownText = (start: number, end: number): string =>
      edited(
        body.slice(start, end),
        edits
          .filter((edit) => edit.start >= start && edit.start < end)
          .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
      );

    const parts: string[] = [];
    let position = start;
    for (const { include, source: child } of children) {
      const line = linesOf(source)[include.line - linesAbove - 1] as Span;
      const heading = sections.findLast(({ start }) => start < line.start);
      const inForce = heading ? heading.depth + shift : levelInForce;
      const text = await this.place(child, {
        logged: [folderOf(logged), include.path].filter(Boolean).join('/'),
        atLine: include.line,
        level: this.levelOf(include, inForce),
        levelInForce: inForce,
      });
      const isInList = marks.listItems.some(({ start, end }) => start < line.start && line.start < end);
      const indent = isInList ? (/^[ \t]*/.exec(body.slice(line.start, line.end))?.[0] ?? '') : '';
      parts.push(ownText(position, line.start), indent === '' ? text : text.replace(/(?<=^|\n)(?=[^\n])/g, indent));
      position = line.end;
    }
    const closingFence = atLine > 0 && marks.openFence ? `${marks.openFence}\n` : '';
    return joinedBlocks([...parts, ownText(position, end) + closingFence]);
  }

  private levelOf({ level = this.defaultLevel }: Include, inForce: number): number | null {
    if (level === undefined) return null;
    return Number(level) + (level.startsWith('+') ? inForce : 0);
  }
}

const graphOf = memoized((corpus: Corpus) => new IncludeGraph(corpus));

const treeDigestOf: (source: Source) => string = memoized((source: Source) =>
  [source.file, digestOf(source).sha256, ...source.children.map(({ source }) => sha256(treeDigestOf(source)))].join(
    '\0',
  ),
);

/** Covers all that `expand` makes a page from: the two read a file once between them. `undefined` if it has a fault. */
export function sourcesDigest(corpus: Corpus, file: string): string | undefined {
  try {
    return `${corpus.config.get(assembleSettings)['heading-ownership']} ${treeDigestOf(graphOf(corpus).resolve(file))}`;
  } catch (error) {
    if (!(error instanceof AssemblyFault)) throw error;
    return undefined;
  }
}

/** A document with its includes expanded. One without includes costs no Markdown tree. */
// arqix:implements REQ-ASSEMBLE-01
export async function expand(corpus: Corpus, file: string, item?: Lines): Promise<Expansion> {
  const keepsHeadings = corpus.config.get(assembleSettings)['heading-ownership'] === 'parent';
  const page = new Page(file, keepsHeadings ? undefined : '+1');
  try {
    const source = graphOf(corpus).resolve(file);
    const body = await page.place(source, { logged: file, atLine: 0, level: null, levelInForce: 0, item });
    return { frontmatter: partsOf(source).frontmatter, body, steps: page.steps };
  } catch (error) {
    if (!(error instanceof AssemblyFault)) throw error;
    return { frontmatter: '', body: '', steps: [], fault: error.finding };
  }
}
