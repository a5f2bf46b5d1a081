import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Corpus, isMarkdown } from '../../../core/corpus/corpus.js';
import { type Document, hasId, type Identified } from '../../../core/corpus/document.js';
import { ArqixError } from '../../../core/errors.js';
import { fileNameOf } from '../../../core/files/paths.js';
import type { Write } from '../../../core/files/plan.js';
import { readBytes } from '../../../core/files/read.js';
import type { Location } from '../../../core/findings/finding.js';
import { positionFinder } from '../../../core/text/lines.js';
import { carriedReviews } from './carry-reviews.js';
import { occurrences, withEdits } from './edits.js';
import { type Move, pathEdits } from './paths.js';
import { fieldEdits, keepingDerivedOrder, type Names, referenceEdits } from './references.js';
import type { SharedId } from './shared-id.js';

export interface Relocation {
  document: Document;
  file: string;
  /** Left out for a move. */
  names?: Names;
  slug?: string;
  shared?: SharedId;
}

export interface RenamePlan {
  /** All or nothing. A moved document is a deletion of `move.from` and a creation of `move.to`. */
  writes: Write[];
  move: Move;
  /** Prose and configuration that still show the old name. They are the author's to change. */
  mentions: Location[];
  /** References to a shared id that stay with the other document, because nothing shows which one they mean. */
  undecided: Location[];
}

function checkDestination(corpus: Corpus, { from, to }: Move): void {
  if (from === to) return;
  if (readBytes(corpus.config.root, to) !== null)
    throw new ArqixError('this file exists already; choose another name', { file: to });
  if (!corpus.scope.holdsDocuments(to) || !corpus.scope.reaches(to))
    throw new ArqixError(
      'arqix would not read a document here; choose a path below a root that is not skipped or ignored',
      { file: to },
    );
}

/** A file that cannot be read may hold references, which the plan would break. */
function checkReadable(corpus: Corpus, file: string): void {
  const problem = corpus.files
    .get(file)
    ?.problems.find(({ type, doubtful }) => !doubtful && /^(unreadable|frontmatter)$/.test(type));
  if (problem)
    throw new ArqixError(`this file names the document and must be mended first: ${problem.message}`, {
      file,
      line: problem.line,
    });
}

/** Code with a stray Latin-1 byte is no obstacle unless it must be edited. */
function looseText(corpus: Corpus, file: string): string {
  try {
    return corpus.read(file);
  } catch {
    return readFileSync(join(corpus.config.root, file), 'utf8');
  }
}

function mentionsIn(texts: Map<string, string>, names: string[]): Location[] {
  return [...texts].flatMap(([file, text]) => {
    const positionAt = positionFinder(text);
    const offsets = text.startsWith('<!-- GENERATED') ? [] : names.flatMap((name) => occurrences(text, name));
    return offsets.sort((a, b) => a - b).map((offset) => ({ file, ...positionAt(offset) }));
  });
}

// arqix:implements REQ-EVIDENCE-08
/** Gives a document another path, and perhaps other names, and makes every reference follow. */
export async function planRelocation(
  corpus: Corpus,
  { document, file: to, names, slug, shared }: Relocation,
): Promise<RenamePlan> {
  const move = { from: document.file, to };
  checkDestination(corpus, move);
  const old: Names = { id: document.id ?? '', iri: document.iri };
  const own: Record<string, string | undefined> = { ...names, slug };
  const oldNames = names ? [old.id, old.iri ?? old.id] : [];
  const writes: Write[] = [];
  const [edited, searched] = [new Map<string, string>(), new Map([['arqix.toml', corpus.config.text ?? '']])];

  for (const [file, facts] of corpus.files) {
    const text = looseText(corpus, file);
    const isNamed = oldNames.some((name) => text.includes(name));
    if (isNamed || file === move.from) checkReadable(corpus, file);
    const references = names && isNamed ? referenceEdits(text, facts, old, names) : [];
    let after = withEdits(text, [
      ...(shared && references.length > 0 ? shared.select(file, text, references) : references),
      ...(isMarkdown(facts) ? pathEdits(text, facts, file, move, [old, names ?? old]) : []),
      ...(file === move.from
        ? fieldEdits(text, (_, path) => (path.length === 1 ? own[path[0] as string] : undefined))
        : []),
    ]);
    if (shared && names?.iri && references.length > 0) after = shared.withBothLinks(file, after, names.iri);
    if (after !== text && isMarkdown(facts)) after = keepingDerivedOrder(text, after);
    const target = file === move.from ? to : file;
    if (isNamed || text.includes(fileNameOf(move.from))) searched.set(target, after);
    if (after === text && target === file) continue;
    edited.set(file, after);
    const before = corpus.read(file);
    writes.push(
      ...(target === file
        ? [{ file, before, after }]
        : [
            { file: target, before: null, after },
            { file, before, after: null },
          ]),
    );
  }

  const future = await corpus.with(new Map(writes.map(({ file, after }) => [file, after as string | null])));
  const successors = [...edited.keys()].flatMap((file): [Identified, Identified][] => {
    const [was, is] = [corpus.documentAt(file), future.documentAt(file === move.from ? to : file)];
    return was && is && hasId(was) && hasId(is) ? [[was, is]] : [];
  });
  const oldPath = fileNameOf(to) === fileNameOf(move.from) ? move.from : fileNameOf(move.from);
  const isDistinctive = (name: string): boolean => /[\d:]/.test(name);
  return {
    writes: [...writes, ...carriedReviews(corpus, future, new Map(successors))],
    move,
    mentions: mentionsIn(
      searched,
      [...new Set([...(shared ? [] : oldNames), ...(move.from === to ? [] : [oldPath])])].filter(
        (name) => isDistinctive(name) || name === move.from,
      ),
    ),
    undecided: shared?.undecided ?? [],
  };
}
