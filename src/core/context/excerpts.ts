import { type Corpus, isMarkdown, type PlacedMarker } from '../corpus/corpus.js';
import { normalised } from '../text/lines.js';

const MOST_LINES = 80;
/** Comments, attributes and decorators: what may stand between a marker and its declaration. */
const PREAMBLE = /^\s*(\/\/|\/\*|\*|#|--|;|@|<!--|$)/;
/** A line at the declaration's own depth that still belongs to it. */
const CONTINUES = /^\s*([)\]}{]|where\b|end\b)/;

const indentOf = (line: string): number => line.search(/\S/);

export function linesOf(corpus: Corpus, file: string): string[] {
  // Code with a stray Latin-1 byte has markers, but no text that can be quoted.
  try {
    return normalised(corpus.read(file)).split('\n');
  } catch {
    return [];
  }
}

/** The last line of the declaration below a marker, judged by indentation so that it works in any language. */
function endOfDeclaration(lines: string[], markerLine: number): number {
  const start = lines.findIndex((line, index) => index >= markerLine && !PREAMBLE.test(line));
  if (start < 0) return markerLine;
  const depth = indentOf(lines[start] as string);
  let end = start;
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] as string;
    if (line.trim() === '') continue;
    if (indentOf(line) < depth || (indentOf(line) === depth && !CONTINUES.test(line))) break;
    end = index;
  }
  return end + 1;
}

/** The test or declaration that a marker stands on, in a code fence. */
export function markedCode(corpus: Corpus, { file, line, test: name }: PlacedMarker): string {
  const facts = corpus.files.get(file);
  if (!facts || isMarkdown(facts)) return paragraphBelow(linesOf(corpus, file), line);
  const lines = linesOf(corpus, file);
  const test = facts.tests.find((found) => found.name === name && found.lastLine >= line);
  const shown = lines.slice(
    Math.min(line, test?.firstLine ?? line) - 1,
    test?.lastLine ?? endOfDeclaration(lines, line),
  );
  const rest = shown.length > MOST_LINES ? [`… ${shown.length - MOST_LINES} more lines`] : [];
  const code = [...shown.slice(0, MOST_LINES), ...rest].join('\n');
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return code === '' ? '' : `${fence}${facts.language}\n${code}\n${fence}`;
}

/** The paragraph that the directive on this line is about. */
export function paragraphBelow(lines: string[], line: number): string {
  const below = lines.slice(line).filter((text) => !/^\s*<!--\s*arqix:/.test(text));
  return (
    below
      .join('\n')
      .trim()
      .split(/\n\s*\n/)[0] ?? ''
  );
}
