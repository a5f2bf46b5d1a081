import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { unique } from '../../../core/collections.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { folderOf, leavesFolder } from '../../../core/files/paths.js';
import type { Write } from '../../../core/files/plan.js';
import { readBytes } from '../../../core/files/read.js';
import type { Finding } from '../../../core/findings/finding.js';
import { parseBody } from '../../../core/markdown/blocks.js';
import { relativeLinks } from '../../../core/markdown/outline.js';
import { paragraphs } from '../markdown.js';
import type { Source } from '../model.js';
import { raised } from '../rules.js';
import { shortHash } from './content.js';
import type { Placed } from './placement.js';

const HIDDEN = /(^|\/)\.(?!\.\/)/;

/** The relative paths that a text links to or shows, other than pages. */
export function linkedFiles(markdown: string): string[] {
  if (!/\][(:]|<img/.test(markdown)) return [];
  const images = [...markdown.matchAll(/<img\s[^>]*?src=["']([^"':]+)["']/g)].map(([, source]) => source as string);
  const targets = [...relativeLinks(parseBody(markdown)).map(({ target }) => target), ...images];
  const paths = targets.map((target) => posix.normalize(percentDecoded(target.replace(/[#?].*/s, ''))));
  return unique(paths.filter((path) => !path.endsWith('.md')));
}

/** Copies the files that texts link to, to where those links lead from the new documents. */
export class Attachments {
  readonly writes = new Map<string, Write>();
  private readonly found = new Set<string>();

  constructor(
    private readonly corpus: Corpus,
    private readonly source: Source,
    private readonly overwrite: boolean,
    private readonly findings: Finding[],
  ) {}

  /** The packed files that no text links to. */
  get leftOver(): string[] {
    return (this.source.bundled ?? []).filter((path) => !this.found.has(path));
  }

  /** Returns their hashes by link. `earlier` holds those of the last import. */
  copyFor({ item, id, file }: Placed, earlier: Record<string, string> = {}): Record<string, string> | undefined {
    const { scope, config } = this.corpus;
    const hashes = new Map<string, string>();
    const properties = Object.values(item.properties).filter((value) => typeof value === 'string');
    for (const link of linkedFiles(paragraphs(item.text, item.notes, ...properties))) {
      const [from, to] = [posix.join(item.folder ?? '', link), posix.join(folderOf(file), link)];
      // Copied code would bring its markers and tests along, and a hidden file may steer git or arqix.
      const isSafe = !leavesFolder(from) && !HIDDEN.test(link) && scope.holdsDocuments(to) && !scope.languageOf(to);
      const bytes = isSafe ? this.source.attachment?.(from) : undefined;
      if (!bytes) {
        const message = `${id} links to \`${link}\`, which is missing, hidden, code, or outside the source; it was not copied`;
        if (!item.exported) this.findings.push(raised('not-carried-over', item.place, message));
        continue;
      }
      this.found.add(from);
      const before = readBytes(config.root, to);
      const [ours, theirs, base] = [before && shortHash(before), shortHash(bytes), earlier[link]];
      const conflicts = !this.overwrite && ours !== null && ours !== base && ours !== theirs && theirs !== base;
      hashes.set(link, conflicts ? (base ?? 'none') : theirs);
      if (conflicts) {
        const message = 'the file differs from the attachment in the source, and was kept; --overwrite replaces it';
        this.findings.push(raised('import-conflict', { file: to }, message));
      } else if (ours !== theirs && (this.overwrite || ours === null || ours === base)) {
        this.writes.set(to, { file: to, before, after: bytes });
      }
    }
    return hashes.size > 0 ? Object.fromEntries(hashes) : undefined;
  }
}
