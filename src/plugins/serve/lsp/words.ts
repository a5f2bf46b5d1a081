import { type Position, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Document } from '../../../core/corpus/document.js';
import type { Position as Place } from '../../../core/findings/finding.js';

// The protocol counts UTF-16 units from 0. arqix counts the same units from 1.

/** An id or an IRI, with whatever punctuation clings to it. */
const NAME = /[\p{L}\p{N}\p{M}_.:/-]+/gu;
const ID = /[\p{L}\p{N}\p{M}_.-]+/gu;

export interface Word {
  text: string;
  range: Range;
}

export function lineAt(text: TextDocument, line: number): string {
  return text.getText(Range.create(line, 0, line + 1, 0)).replace(/[\r\n]+$/, '');
}

function wordOf(text: string, line: number, start: number): Word {
  return { text, range: Range.create(line, start, line, start + text.length) };
}

function wordsOn(text: TextDocument, line: number, pattern: RegExp): Word[] {
  return [...lineAt(text, line).matchAll(pattern)].map((match) =>
    wordOf(match[0].replace(/[.:-]+$/, ''), line, match.index),
  );
}

function touches({ range }: Word, { character }: Position): boolean {
  return range.start.character <= character && character <= range.end.character;
}

function wordAt(text: TextDocument, position: Position): Word | undefined {
  return wordsOn(text, position.line, NAME).find((word) => word.text !== '' && touches(word, position));
}

/** What has been typed of the word at the cursor, and the range of all of it. */
export function typedAt(text: TextDocument, position: Position): Word {
  const { line, character } = position;
  const match = [...lineAt(text, line).matchAll(NAME)].find(
    ({ 0: name, index }) => index < character && character <= index + name.length,
  );
  if (!match) return wordOf('', line, character);
  const end = Math.max(character, match.index + match[0].replace(/--$/, '').length);
  return { text: match[0].slice(0, character - match.index), range: Range.create(line, match.index, line, end) };
}

/** The document whose id or IRI is at the cursor. */
export function documentAt(
  corpus: Corpus,
  text: TextDocument,
  position: Position,
): (Word & { document: Document }) | undefined {
  for (const word of [NAME, ID].flatMap((pattern) => wordsOn(text, position.line, pattern))) {
    const document = touches(word, position) && (corpus.byIri(word.text) ?? corpus.byId(word.text));
    if (document) return { ...word, document };
  }
  return undefined;
}

export function pointAt({ line = 1, column = 1 }: Partial<Place>): Range {
  return Range.create(line - 1, column - 1, line - 1, column - 1);
}

/** The first of these names on the line, from a place on. */
export function rangeOfName(text: TextDocument, place: Place, names: (string | undefined)[]): Range {
  const { start } = pointAt(place);
  const found = wordsOn(text, start.line, NAME).find(
    (word) => word.range.start.character >= start.character && names.includes(word.text),
  );
  return found?.range ?? pointAt(place);
}

/** What a finding underlines: the name that it points at, or else the rest of the line. */
export function rangeOfFinding(text: TextDocument, place: Partial<Place>, message: string): Range {
  const { start } = pointAt(place);
  const word = wordAt(text, start);
  if (word?.range.start.character === start.character && message.includes(word.text) && word.text.length > 3)
    return word.range;
  return Range.create(start, {
    line: start.line,
    character: Math.max(start.character, lineAt(text, start.line).length),
  });
}
