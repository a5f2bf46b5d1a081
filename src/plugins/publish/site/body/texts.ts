import { createHash } from 'node:crypto';
import type { Document } from '../../../../core/corpus/document.js';
import type { Finding } from '../../../../core/findings/finding.js';
import { expand, sourcesDigest } from '../../../assemble/index.js';
import { href } from '../html.js';
import { anchorOf, type Entry } from '../model/entries.js';
import type { Site } from '../model/site.js';
import type { Prose } from '../model/specification.js';
import type { RenderSettings } from './draft.js';

/** Something to render: a document, or the prose between items. */
export interface Text {
  /** Its name in the cache. */
  key: string;
  entry: Entry;
  settings: RenderSettings;
  /** Covers all the Markdown that it is made from. `undefined` if it cannot be assembled. */
  digest(): string | undefined;
  read(): Promise<{ body: string; fault?: Finding }>;
}

export const cacheKeyOf = ({ file, item }: Document): string => (item ? `${file}#${item.id}` : file);

function plain(body: string): Pick<Text, 'digest' | 'read'> {
  return { digest: () => createHash('sha1').update(body).digest('hex'), read: async () => ({ body }) };
}

function expanded(site: Site, file: string, lines: Parameters<typeof expand>[2]): Pick<Text, 'digest' | 'read'> {
  let expansion: ReturnType<Text['read']> | undefined;
  return {
    digest: () => sourcesDigest(site.corpus, file),
    read: () => (expansion ??= expand(site.corpus, file, lines)),
  };
}

export function documentText(site: Site, entry: Entry, isEmbedded: boolean): Text {
  const { document, title, kind, abridged } = entry;
  const { file, item, facts, holder } = document;
  const titles = [title, `${document.id} ${title}`, ...(kind === 'requirement' ? ['Requirement'] : [])];
  const home = href((site.of(holder) ?? entry).page).markup;
  return {
    key: cacheKeyOf(document),
    entry,
    settings: {
      titles,
      abridged,
      isFromTemplate: document.items.length > 0 || (document.id !== undefined && kind !== 'document'),
      embedding: isEmbedded ? { prefix: `${anchorOf(entry)}--`, home } : undefined,
    },
    ...((item && facts.includes.length === 0) || !site.corpus.documentAt(file)
      ? plain(document.body)
      : expanded(site, file, item)),
  };
}

export function proseText(site: Site, { holder, line, markdown }: Prose): Text {
  const { file } = holder.document;
  const lines = { line, bodyLine: line, endLine: line + markdown.split('\n').length - 1 };
  const embedding = { prefix: `${anchorOf(holder)}-${line}--`, home: href(holder.page).markup };
  return {
    key: `${file}:${line}`,
    entry: holder,
    settings: { titles: [], abridged: false, isFromTemplate: false, embedding },
    ...(markdown.includes('arqix:include') ? expanded(site, file, lines) : plain(markdown)),
  };
}
