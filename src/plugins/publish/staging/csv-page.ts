import { CsvError, parse } from 'csv-parse/sync';
import { ArqixError } from '../../../core/errors.js';
import { fileNameOf } from '../../../core/files/paths.js';
import { normalised } from '../../../core/text/lines.js';
import { codeSpan, markdownTable, markdownText } from '../../../core/text/tables.js';

const SEPARATORS = [',', ';', '\t', '|'];
const DECLARED_SEPARATOR = /^sep=(.)\n/i;

function rowsOf(text: string, delimiter: string, file: string): string[][] {
  try {
    const options = { delimiter, relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true };
    return parse(text, options).map((row) => row.map((cell) => cell.trim()));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new ArqixError(`this is not valid CSV: ${error.message}; check its quotes`, {
      file,
      line: Number(error.lines),
    });
  }
}

/** The separator that splits the most rows into equally many cells. Of two that do, the earlier. */
function separatorOf(text: string): string {
  const agreement = (delimiter: string): number => {
    const options = { delimiter, relax_column_count: true, skip_records_with_error: true, to: 50 };
    const widths = parse(text, options).map((row) => row.length);
    return Math.max(0, ...widths.map((width) => (width < 2 ? 0 : widths.filter((other) => other === width).length)));
  };
  const scores = SEPARATORS.map(agreement);
  return SEPARATORS[scores.indexOf(Math.max(...scores))] as string;
}

/** A CSV file as a page with one table. Lines of a single cell above the header stay above it. */
export function csvPage(file: string, source: string): string {
  const declared = DECLARED_SEPARATOR.exec(normalised(source))?.[1];
  const text = normalised(source).replace(DECLARED_SEPARATOR, '\n');
  const rows = rowsOf(text, declared ?? separatorOf(text), file);
  const headerAt = Math.max(
    0,
    rows.findIndex((row) => row.filter(Boolean).length > 1),
  );
  const width = rows.reduce((widest, row) => Math.max(widest, row.findLastIndex(Boolean) + 1), 0);
  const [header, ...body] = rows
    .slice(headerAt)
    .map((row) => Array.from({ length: width }, (_, index) => row[index] ?? ''));
  const blocks = [
    `# ${markdownText(fileNameOf(file))}`,
    `From ${codeSpan(file).markdown}.`,
    ...rows.slice(0, headerAt).map((row) => `**${markdownText(row.join('').replace(/\s+/g, ' '))}**`),
    header ? markdownTable(header, body) : 'The file is empty.',
  ];
  return `${blocks.join('\n\n')}\n`;
}
