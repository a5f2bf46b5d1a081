import { posix } from 'node:path';
import { format, isDateFormat } from 'numfmt';
import { elementsAt, parseXml, textIn, type XmlElement } from '../../input/xml.js';

// read-excel-file gives bare values. People see the number 7 under the format `000` as the id 007, and a struck-out
// word as one that no longer holds.

/** Rows and columns count from 0. */
export interface Cell {
  row: number;
  column: number;
}

export interface SheetLooks {
  /** By address, the cells that show something other than their value. Struck-out text stands between `~~`. */
  shown: Map<string, string>;
  merged: [first: Cell, last: Cell][];
}

interface Style {
  numberFormat?: string;
  isStruck: boolean;
}

/** The built-in formats that change more than the grouping of digits. */
const BUILT_IN: Record<string, string> = {
  2: '0.00',
  9: '0%',
  10: '0.00%',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  45: 'mm:ss',
  46: '[h]:mm:ss',
};

/** `A1` for row 0 and column 0. */
export function addressOf(row: number, column: number): string {
  const letters = (index: number): string =>
    index < 0 ? '' : letters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
  return letters(column) + (row + 1);
}

export function cellAt(address: string): Cell {
  const [, letters = '', row] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row) - 1, column: column - 1 };
}

/** Dates are left to the library, which gives them in one spelling. A time without a day is no date. */
function changesMeaning(code: string): boolean {
  if (!isDateFormat(code)) return code.includes('0');
  const fields = code.replace(/\[\$[^\]]*\]|"[^"]*"/g, '');
  return /[hs]/i.test(fields) && !/[dy]/i.test(fields);
}

function strikes(font: XmlElement | undefined): boolean {
  return elementsAt(font, 'strike').some(({ attributes }) => !/^(0|false)$/.test(attributes.val ?? ''));
}

function stylesIn(sheet: XmlElement | undefined): Style[] {
  const fonts = elementsAt(sheet, 'fonts', '*');
  const custom = new Map(
    elementsAt(sheet, 'numFmts', '*').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return elementsAt(sheet, 'cellXfs', '*').map(({ attributes: { numFmtId = '', fontId } }) => {
    const code = custom.get(numFmtId) ?? BUILT_IN[numFmtId];
    return { numberFormat: code && changesMeaning(code) ? code : undefined, isStruck: strikes(fonts[Number(fontId)]) };
  });
}

/** `undefined` if nothing is struck out. A run without a font of its own has that of its cell. */
function withStrikes(string: XmlElement | undefined, isCellStruck: boolean): string | undefined {
  const runs = string ? [string, ...elementsAt(string, 'r')] : [];
  const stretches: { text: string; isStruck: boolean }[] = [];
  for (const run of runs) {
    const [text, [font]] = [textIn(elementsAt(run, 't')[0]), elementsAt(run, 'rPr')];
    const [isStruck, last] = [font ? strikes(font) : isCellStruck, stretches.at(-1)];
    if (last?.isStruck === isStruck) last.text += text;
    else if (text !== '') stretches.push({ text, isStruck });
  }
  if (!stretches.some(({ text, isStruck }) => isStruck && text.trim() !== '')) return undefined;
  const unescaped = (text: string): string =>
    text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  return stretches
    .map(({ text, isStruck }) => (isStruck ? unescaped(text).replace(/\S(?:.*\S)?/g, '~~$&~~') : unescaped(text)))
    .join('');
}

function shownIn(cell: XmlElement, styles: Style[], strings: XmlElement[]): string | undefined {
  const { numberFormat, isStruck = false } = styles[Number(cell.attributes.s ?? 0)] ?? {};
  const [type = 'n', value] = [cell.attributes.t, textIn(elementsAt(cell, 'v')[0])];
  if (type === 's') return withStrikes(strings[Number(value)], isStruck);
  if (type === 'inlineStr') return withStrikes(elementsAt(cell, 'is')[0], isStruck);
  if (type !== 'n' || value === '' || !numberFormat) return undefined;
  return format(numberFormat, Number(value), { throws: false }).trim();
}

/** By the name of the sheet. Parts are parsed only where they can change something. */
export function looksOf(files: Map<string, Buffer>, file: string): Map<string, SheetLooks> {
  const part = (path: string): XmlElement | undefined => {
    const bytes = files.get(path);
    return bytes && parseXml(bytes, `${file}!${path}`, { mixedContent: 't' });
  };
  const holds = (word: string, path: string): boolean => files.get(path)?.includes(word) === true;
  const styles = stylesIn(part('xl/styles.xml'));
  const mayStrike = styles.some(({ isStruck }) => isStruck) || holds('strike', 'xl/sharedStrings.xml');
  const strings = mayStrike ? elementsAt(part('xl/sharedStrings.xml'), 'si') : [];
  const isStyled = mayStrike || styles.some(({ numberFormat }) => numberFormat);

  const relations = elementsAt(part('xl/_rels/workbook.xml.rels'), '*');
  const targets = new Map(relations.map(({ attributes }) => [attributes.Id, attributes.Target]));
  return new Map(
    elementsAt(part('xl/workbook.xml'), 'sheets', '*').map(({ attributes }) => {
      const target = targets.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]) ?? '';
      const path = posix.resolve('/xl', target).slice(1);
      const sheet = isStyled || holds('mergeCell', path) || holds('strike', path) ? part(path) : undefined;
      const shown = elementsAt(sheet, 'sheetData', 'row', 'c').flatMap((cell) => {
        const text = shownIn(cell, styles, strings);
        return text === undefined ? [] : [[cell.attributes.r ?? '', text] as const];
      });
      const merged = elementsAt(sheet, 'mergeCells', '*').map(({ attributes: { ref = '' } }): [Cell, Cell] => {
        const [first = '', last = first] = ref.split(':');
        return [cellAt(first), cellAt(last)];
      });
      return [attributes.name ?? '', { shown: new Map(shown), merged }];
    }),
  );
}
