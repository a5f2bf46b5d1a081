import type { XmlElement } from '../../input/xml.js';

// Most requirements are paragraphs, emphasis and flat lists of words that need no escape. For those, this is many
// times as fast as the library. It gives up (`undefined`) on all else, and a test holds the two to the same bytes.

type Node = XmlElement | string;

const NEEDS_ESCAPE = /[\\*_`<>&[\]~|@]|[Ww]\.[\w.-]|[ps]:\//;
const RISKY_LINE = /^(?:$|[-+=#:\s]|\d+[.)])|\s$/;
const WORD_AT_BOTH_ENDS = /^[\p{L}\p{N}](?:.*[\p{L}\p{N}])?$/u;
const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*' }));
const BLOCKS = ['div', 'p', 'ul', 'ol'];

function collapsed(text: string): string {
  return text.replace(/[\t\n\r][ \t\n\r]*| [ \t\n\r]+/g, ' ');
}

function paragraphOf(nodes: Node[]): string | undefined {
  let text = '';
  for (const node of nodes) {
    const [only, second] = typeof node === 'string' ? [node] : node.children;
    if (typeof node !== 'string' && node.name === 'br' && only === undefined) text += '\n';
    else if (typeof only !== 'string' || second !== undefined || NEEDS_ESCAPE.test(only)) return undefined;
    else if (typeof node === 'string') {
      if (text !== '' && !/[*\n]$/.test(text)) return undefined;
      text += collapsed(only);
    } else {
      const mark = MARKS.get(node.name);
      if (!mark || text.endsWith('*') || !WORD_AT_BOTH_ENDS.test(only)) return undefined;
      text += mark + collapsed(only) + mark;
    }
  }
  if (text === '' || text === ' ') return '';
  const lines = text
    .split('\n')
    .map((line) => line.slice(Number(line[0] === ' '), line.endsWith(' ') ? -1 : undefined));
  return lines.some((line) => RISKY_LINE.test(line)) ? undefined : lines.join('\\\n');
}

function listOf({ name, attributes, children }: XmlElement): string | undefined {
  const lines: string[] = [];
  for (const item of children) {
    if (typeof item === 'string' && collapsed(item) === ' ') continue;
    const text = typeof item !== 'string' && item.name === 'li' ? paragraphOf(item.children) : undefined;
    if (!text || text.includes('\n')) return undefined;
    lines.push(`${name === 'ul' ? '-' : `${lines.length + 1}.`} ${text}`);
  }
  return attributes.start || lines.length === 0 ? undefined : lines.join('\n');
}

function blocksOf({ children }: XmlElement): (string | undefined)[] {
  const blocks: (string | undefined)[] = [];
  let run: Node[] = [];
  for (const node of children) {
    if (typeof node === 'string' || !BLOCKS.includes(node.name)) {
      run.push(node);
      continue;
    }
    const own = node.name === 'div' ? blocksOf(node) : [node.name === 'p' ? paragraphOf(node.children) : listOf(node)];
    if (!own[0]) return [undefined];
    blocks.push(paragraphOf(run), ...own);
    run = [];
  }
  return [...blocks, paragraphOf(run)].filter((block) => block !== '');
}

export function simpleMarkdown(value: XmlElement): string | undefined {
  const blocks = blocksOf(value);
  const isList = (block = ''): boolean => /^(-|1\.) /.test(block);
  const isSimple = blocks.every((block, index) => block !== undefined && !(isList(block) && isList(blocks[index - 1])));
  return isSimple ? blocks.join('\n\n') : undefined;
}
