import { groupBy } from '../../../core/collections.js';
import { fileNameOf, folderOf } from '../../../core/files/paths.js';
import { SourceFolder } from '../input/files.js';
import type { Item, ReadOptions, Source } from '../model.js';
import { raised, someOf } from '../rules.js';
import { asDecision, mergePairs } from './decision.js';
import { MARKDOWN_FILES, pageOf, readMarkdownFile } from './markdown-file.js';

const TEMPLATE = /(^|\/)([\d-]*(adr-)?template[\w-]*|.*\.tpl)\.md$/i;
const INDEX = /^(readme|index)\.md$/i;

function readPage(folder: SourceFolder, file: string): Item {
  const markdown = readMarkdownFile(folder, file);
  const page = pageOf(markdown, markdown.body.lines.join('\n'));
  const { id, ...properties } = page.properties;
  return asDecision(markdown, page) ?? (typeof id === 'string' ? { ...page, id, properties } : page);
}

/** Plain pages and decision records. */
export function readPages(options: ReadOptions): Source {
  const folder = new SourceFolder(options);
  const files = folder.list(MARKDOWN_FILES);
  const isTemplate = (file: string): boolean =>
    !folder.onlyFile && TEMPLATE.test(file) && /adr|decision|\.tpl\./i.test(`${folder.name}/${file}`);
  const read = files.filter((file) => !isTemplate(file)).map((file) => ({ file, item: readPage(folder, file) }));
  const records = read.filter(({ item }) => item.kind === 'decision');
  const logs = groupBy(records, ({ file }) => folderOf(file));
  for (const log of logs.values()) mergePairs(log.map(({ item }) => item));
  // Two records with one number are told apart by their files.
  for (const namesakes of groupBy(records, ({ item }) => item.key).values()) {
    for (const { file, item } of namesakes.slice(1))
      Object.assign(item, { key: file, spareId: `ADR-${file.replace(/\.\w+$/, '')}` });
  }

  const kept = new Map(
    read
      .filter(({ file }) => !(logs.has(folderOf(file)) && INDEX.test(fileNameOf(file))))
      .map(({ file, item }) => [file, item]),
  );
  const others = files.filter((file) => !kept.has(file));
  const message = `left out templates and indexes: ${someOf(others)}; name such a file itself to import it`;
  return {
    name: folder.name,
    isPiece: folder.onlyFile !== undefined,
    items: [...kept.values()],
    findings: others.length > 0 ? [raised('not-carried-over', { file: options.shown }, message)] : [],
    counts: { decisions: records.length },
    attachment: folder.attachment,
  };
}
