import { parse } from 'csv-parse/sync';
import { ArqixError, messageOf } from '../../core/errors.js';

const HEADER = /^[\uFEFF \t",;]*requirement"? *([,;\t|])[^\r\n]*verified.markers/im;

/** The requirements that a req-test matrix shows as verified. It may have been through a spreadsheet. */
export function verifiedInMatrix(text: string, file: string): string[] {
  const header = HEADER.exec(text);
  if (!header)
    throw new ArqixError('this is no req-test matrix; write it again with `arqix report snapshot`', {
      file,
      line: 1,
      column: 1,
    });
  try {
    const rows = parse<Record<string, string | undefined>>(text.slice(header.index), {
      delimiter: header[1],
      record_delimiter: ['\r\n', '\n', '\r'],
      columns: (names: string[]) => names.map((name) => name.toLowerCase().replace(/\W/g, '_')),
      bom: true,
      trim: true,
      skip_empty_lines: true,
      relax_column_count: true,
    });
    return rows.flatMap((row) => (row.requirement && row.verified_markers ? row.requirement : []));
  } catch (error) {
    throw new ArqixError(`cannot read the matrix: ${messageOf(error)}; write it again with \`arqix report snapshot\``, {
      file,
    });
  }
}
