import { posix } from 'node:path';
import { isDateFormat } from 'numfmt';
import { elementsAt, parseXml, textIn, type XmlElement } from '../../input/xml.js';

// read-excel-file gives bare numbers. People see the number 7 under the format `000` as the id 007.

/** The built-in formats that change more than the grouping of digits. */
const BUILT_IN: Record<string, string> = { 2: '0.00', 9: '0%', 10: '0.00%' };

/** Number formats by sheet name, and then by the address of the cell. */
export function numberFormats(files: Map<string, Buffer>, file: string): Map<string, Map<string, string>> {
  const part = (path: string): XmlElement | undefined => {
    const bytes = files.get(path);
    return bytes && parseXml(bytes, `${file}!${path}`);
  };
  const styles = part('xl/styles.xml');
  const custom = new Map(
    elementsAt(styles, 'numFmts', '*').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const formats = elementsAt(styles, 'cellXfs', '*').map(({ attributes: { numFmtId = '' } }) => {
    const code = custom.get(numFmtId) ?? BUILT_IN[numFmtId];
    return code?.includes('0') && !isDateFormat(code) ? code : undefined;
  });
  if (!formats.some(Boolean)) return new Map();

  const relations = elementsAt(part('xl/_rels/workbook.xml.rels'), '*');
  const targets = new Map(relations.map(({ attributes }) => [attributes.Id, attributes.Target]));
  return new Map(
    elementsAt(part('xl/workbook.xml'), 'sheets', '*').map(({ attributes }) => {
      const target = targets.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]) ?? '';
      const cells = elementsAt(part(posix.resolve('/xl', target).slice(1)), 'sheetData', 'row', 'c');
      const formatted = cells.flatMap((cell) => {
        const code = formats[Number(cell.attributes.s)];
        return code && textIn(cell) ? [[cell.attributes.r ?? '', code] as const] : [];
      });
      return [attributes.name ?? '', new Map(formatted)];
    }),
  );
}

/** `A1` for row 0 and column 0. */
export function addressOf(row: number, column: number): string {
  const letters = (index: number): string =>
    index < 0 ? '' : letters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
  return letters(column) + (row + 1);
}
