import { REVISED_ID, splitRevisedId } from '../../../core/code/coverage-tags.js';
import { ArqixError } from '../../../core/errors.js';
import { fileNameOf, folderOf } from '../../../core/files/paths.js';
import type { Finding } from '../../../core/findings/finding.js';
import { linesOfBlocks } from '../../../core/markdown/blocks.js';
import { SourceFolder } from '../input/files.js';
import { paragraphs, trimmedBlock, withoutMarkup } from '../markdown.js';
import { type Item, mention, propertiesOf, type ReadOptions, type Source, statusFor } from '../model.js';
import { raised, someOf } from '../rules.js';
import { MARKDOWN_FILES, type MarkdownFile, pageOf, readMarkdownFile } from './markdown-file.js';

// The format is defined by lines. Markdown's structure only tells where code and underlined headings are.

const ITEM_START = new RegExp(`^\`?(${REVISED_ID})\`?(.*)`, 'u');
const ANY_ID = new RegExp(REVISED_ID, 'u');
const FORWARD = new RegExp(
  String.raw`^\s*(?:[-*+]\s+)?\`?([A-Za-z]+)\s*-->\s*([A-Za-z]+(?:\s*,\s*[A-Za-z]+)*)\s*:\s*\`?(${REVISED_ID})`.replaceAll(
    '\\`',
    '`',
  ),
  'u',
);
const KEYWORD = /^(Status|Description|Rationale|Comment|Covers|Depends|Needs|Tags):\s*(.*)$/;
const BULLET = /^\s{0,3}[-*+]\s+(.*)$/;
const LISTS = ['Covers', 'Depends', 'Needs', 'Tags'];

/** An item as its lines are read. */
interface Block {
  id: string;
  title?: string;
  line: number;
  /** Lines of text or entries of a list, by keyword. */
  sections: Map<string, string[]>;
  current: string;
}

function add({ sections }: Block, section: string, ...entries: string[]): void {
  sections.set(section, [...(sections.get(section) ?? []), ...entries]);
}

function addEntries(block: Block, list: string, text: string): boolean {
  const isLinks = list === 'Covers' || list === 'Depends';
  const entries = isLinks
    ? (ANY_ID.exec(text) ?? [])
    : text.split(',').map((entry) => entry.trim().replaceAll('`', ''));
  add(block, list, ...entries.filter(Boolean));
  return entries.length > 0;
}

function readLine(block: Block, line: string, isLive: boolean): void {
  const [, keyword, rest = ''] = (isLive && KEYWORD.exec(line.trimEnd())) || [];
  if (keyword === 'Status') add(block, keyword, rest);
  else if (keyword) {
    block.current = keyword;
    if (!LISTS.includes(keyword)) add(block, keyword, rest);
    else if (rest && !addEntries(block, keyword, rest)) add(block, 'Notes', line);
  } else if (!LISTS.includes(block.current)) add(block, block.current, line);
  else if (line.trim() !== '') {
    const entry = isLive ? BULLET.exec(line)?.[1] : undefined;
    if (entry === undefined) block.current = 'Notes';
    if (entry === undefined || !addEntries(block, block.current, entry)) add(block, 'Notes', '', line);
  }
}

/** The blocks of a file, and its other lines with a mention in the place of each block. */
function readBlocks({ body, headings }: MarkdownFile): { blocks: Block[]; frame: string[] } {
  const fenced = linesOfBlocks(body, ({ type }) => type === 'fence');
  const titles = new Map(headings.filter(({ text }) => !ITEM_START.test(text)).map(({ from, text }) => [from, text]));
  const [blocks, frame]: [Block[], string[]] = [[], []];
  let [isOn, underline] = [true, -1];
  let [block, title]: [Block?, string?] = [];
  const start = (id: string, index: number): Block => {
    const started: Block = { id, title, line: body.firstLine + index, sections: new Map(), current: 'Description' };
    blocks.push(started);
    frame.push('', mention(splitRevisedId(id).id), '');
    title = undefined;
    return started;
  };
  for (const [index, line] of body.lines.entries()) {
    const toggle = line.match(/oft:(on|off)/g)?.at(-1);
    const isLive = isOn && !toggle && !fenced.has(index);
    if (toggle) isOn = toggle === 'oft:on';
    const heading = isLive ? (titles.get(index) ?? /^#{1,6}\s+(.*)/.exec(line)?.[1]) : undefined;
    const [, id, rest = ''] = (isLive && ITEM_START.exec(line)) || [];
    const [, type, needs = '', covered] = (isLive && FORWARD.exec(line)) || [];
    if (heading !== undefined) {
      [block, title, underline] = [undefined, heading, line.trimStart().startsWith('#') ? -1 : index + 1];
      frame.push(line);
    } else if (id) {
      block = start(id, index);
      if (rest.trim() !== '') add(block, 'Description', rest.trim());
    } else if (covered) {
      [block, title] = [undefined, undefined];
      const forward = start(covered.replace(/^[^~]+/, type as string), index);
      add(forward, 'Description', `Forwards \`${covered}\` to ${needs}.`);
      add(forward, 'Covers', covered);
      addEntries(forward, 'Needs', needs);
    } else if (block) readLine(block, line, isLive);
    else {
      if (line.trim() !== '' && index !== underline && !/^<a [^>]*><\/a>\s*$/.test(line)) title = undefined;
      if (line !== '' || frame.at(-1) !== '' || fenced.has(index)) frame.push(line);
    }
  }
  return { blocks, frame };
}

function itemOf({ id: written, title, line, sections }: Block, { file, shown }: MarkdownFile): Item {
  const { id, type, revision } = splitRevisedId(written);
  // An anchor alone meant the file that the item has now left.
  const page = encodeURIComponent(fileNameOf(file).replace(/\.\w+$/, '.md'));
  const prose = (name: string): string =>
    trimmedBlock(sections.get(name)?.join('\n') ?? '').replaceAll('](#', `](${page}#`);
  const linked = (name: string, property: string): Item['links'] =>
    (sections.get(name) ?? []).map((target) => ({ property, target: splitRevisedId(target).id }));
  const status = sections.get('Status')?.[0];
  return {
    key: id,
    id,
    kind: 'functional',
    title: title && withoutMarkup(title),
    text: prose('Description'),
    notes: paragraphs(
      ...['Rationale', 'Comment', 'Notes'].map((name) => prose(name) && `### ${name}\n\n${prose(name)}`),
    ),
    status: statusFor(status),
    links: [...linked('Covers', 'derived-from'), ...linked('Depends', 'depends-on')],
    properties: propertiesOf(
      Object.entries({
        'source-id': written,
        type,
        revision,
        status,
        needs: sections.get('Needs'),
        tags: sections.get('Tags'),
      }),
    ),
    place: { file: shown, line },
    folder: folderOf(file),
  };
}

/** A link to another revision is no coverage in OpenFastTrace. */
function checkRevisions(read: [Item, Block][], findings: Finding[]): void {
  const byId = new Map<string, Item>();
  for (const [item] of read) {
    const first = byId.get(item.key)?.place;
    if (first)
      throw new ArqixError(`${first.file}:${first.line} has the same type and name; keep one of the two`, item.place);
    byId.set(item.key, item);
  }
  for (const [item, { sections }] of read) {
    const outdated = (sections.get('Covers') ?? []).filter((written) => {
      const { id, revision } = splitRevisedId(written);
      return (byId.get(id)?.properties.revision ?? revision) !== revision;
    });
    if (outdated.length === 0) continue;
    item.properties['suspect-links'] = outdated;
    findings.push(
      raised('review-outdated', item.place, `${item.id} covers ${someOf(outdated)}, which is not the current revision`),
    );
  }
}

export function readOpenFastTrace(options: ReadOptions): Source {
  const folder = new SourceFolder(options);
  const files = folder.list(MARKDOWN_FILES).map((file) => {
    const markdown = readMarkdownFile(folder, file);
    return { markdown, ...readBlocks(markdown) };
  });
  const read = files.flatMap(({ markdown, blocks }) =>
    blocks.map((block): [Item, Block] => [itemOf(block, markdown), block]),
  );
  const pages = files.flatMap(({ markdown, blocks, frame }) =>
    blocks.length > 0 ? { ...pageOf(markdown, frame.join('\n')), isFrame: true } : [],
  );
  const findings: Finding[] = [];
  checkRevisions(read, findings);
  const others = files.filter(({ blocks }) => blocks.length === 0).map(({ markdown }) => markdown.file);
  if (others.length > 0) {
    const message = `left out files without items: ${someOf(others)}; \`arqix import markdown\` takes those`;
    findings.push(raised('not-carried-over', { file: options.shown }, message));
  }
  return {
    name: folder.name,
    isPiece: folder.onlyFile !== undefined,
    items: [...read.map(([item]) => item), ...pages],
    findings,
    attachment: folder.attachment,
  };
}
