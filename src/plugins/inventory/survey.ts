import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { visit } from 'jsonc-parser';
import { groupBy } from '../../core/collections.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError } from '../../core/errors.js';
import { fileNameOf, folderOf, staysInside } from '../../core/files/paths.js';
import { reasonOf, sha256 } from '../../core/files/read.js';
import type { Finding } from '../../core/findings/finding.js';
import { LIMITS } from '../../core/limits.js';
import { compareText } from '../../core/text/order.js';
import { finding, type InventoryFinding, type Reason } from './reasons.js';

type Place = Partial<Finding>;

/** The readers belong to other plugins, and tell their faults apart only in words. */
const REASON_IN_MESSAGE: [RegExp, Reason][] = [
  [/key .*(occurs|stands) twice|redefine an already defined/, 'duplicate_key'],
  [/leads outside the repository|path inside the repository/, 'path_escape'],
  [/`expected`: (is missing|expected nonoptional)/, 'missing_expected_result'],
  [/has this .* already|two rules have the id/, 'duplicate_id'],
  [/which the spec does not have|; name one of its requirements|has no slot/, 'dangling_reference'],
];

/** One pass over a repository: the inputs that it took, and what is wrong with them. */
export class Survey {
  readonly root: string;
  /** Digests by path. */
  readonly inputs = new Map<string, string>();
  readonly findings: InventoryFinding[] = [];

  constructor(readonly corpus: Corpus) {
    this.root = corpus.config.root;
  }

  report(reason: Reason, where: Place, message: string): void {
    this.findings.push(finding(reason, where, message));
  }

  /** For what another plugin's reader refused. */
  reportUnread(where: Place, message: string, otherwise: Reason = 'parse_failure'): void {
    this.report(REASON_IN_MESSAGE.find(([pattern]) => pattern.test(message))?.[1] ?? otherwise, where, message);
  }

  attempt<T>(file: string, read: () => T, otherwise?: Reason): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ArqixError)) throw error;
      for (const fault of error.findings) this.reportUnread({ file, ...fault }, fault.message, otherwise);
      return undefined;
    }
  }

  reportRepeats<T extends { file: string; line?: number }>(items: readonly T[], nameOf: (item: T) => string): void {
    for (const [name, [first, ...repeats]] of groupBy(items, nameOf)) {
      for (const { file, line } of repeats)
        this.report('duplicate_id', { file, line }, `${name} is also in ${first?.file}; keep one, or rename the other`);
    }
  }

  isIgnored(path: string): boolean {
    const { scope } = this.corpus;
    for (let folder = folderOf(path.replace(/\/$/, '')); folder !== ''; folder = folderOf(folder))
      if (scope.isIgnored(`${folder}/`, folderOf(folder))) return true;
    return scope.isIgnored(path, folderOf(path.replace(/\/$/, '')));
  }

  /** Whether a path may be read. One that leads outside is reported. */
  admits(path: string): boolean {
    if (this.isIgnored(path)) return false;
    if (staysInside(this.root, path)) return true;
    const message = 'the link leads outside the repository, or nowhere; replace it, or list it in .gitignore';
    this.report('path_escape', { file: path }, message);
    return false;
  }

  hasFile(path: string): boolean {
    return this.admits(path) && existsSync(join(this.root, path)) && statSync(join(this.root, path)).isFile();
  }

  /** The files below a folder that git does not ignore, in order of path. */
  filesIn(folder: string): string[] {
    const absolute = join(this.root, folder);
    if (this.isIgnored(`${folder}/`) || !this.admits(folder)) return [];
    if (!existsSync(absolute) || !statSync(absolute).isDirectory()) return [];
    return readdirSync(absolute, { withFileTypes: true })
      .flatMap((entry) => {
        const path = folder === '' ? entry.name : `${folder}/${entry.name}`;
        if (entry.isDirectory()) return ['.git', 'node_modules'].includes(entry.name) ? [] : this.filesIn(path);
        return this.hasFile(path) ? path : [];
      })
      .sort(compareText);
  }

  /** Makes a file an input, and gives its digest. Text counts with LF ends and no byte order mark, as git may check it out either way. */
  take(file: string): string {
    let digest = this.inputs.get(file);
    if (digest === undefined) {
      const bytes = this.bytesOf(file);
      const text = bytes.includes(0) ? undefined : bytes.toString('latin1').replace(/^\xEF\xBB\xBF|\r(?=\n)/g, '');
      digest = sha256(text === undefined ? bytes : Buffer.from(text, 'latin1'));
      this.inputs.set(file, digest);
      if (/\.jsonl?$/.test(fileNameOf(file)) && bytes.length <= LIMITS.fileBytes)
        this.reportRepeatedKeys(file, bytes.toString());
    }
    return digest;
  }

  /** One digest for several files: that of the listing which `sha256sum` would print. */
  takeAll(files: readonly string[]): string {
    return sha256(
      files
        .toSorted(compareText)
        .map((file) => `${this.take(file)}  ${file}\n`)
        .join(''),
    );
  }

  private bytesOf(file: string): Buffer {
    try {
      return readFileSync(join(this.root, file));
    } catch (error) {
      this.report('parse_failure', { file }, `cannot read the file: ${reasonOf(error)}`);
      return Buffer.alloc(0);
    }
  }

  /** `JSON.parse` keeps the last of two equal keys without a word. */
  private reportRepeatedKeys(file: string, text: string): void {
    for (const [index, value] of (file.endsWith('l') ? text.split('\n') : [text]).entries()) {
      const open: Set<string>[] = [];
      try {
        visit(value.replace(/^\uFEFF/, ''), {
          onObjectBegin: () => void open.push(new Set()),
          onObjectEnd: () => void open.pop(),
          onObjectProperty: (key, _offset, _length, line, column) => {
            const where = { file, line: index + line + 1, column: column + 1 };
            if (open.at(-1)?.has(key)) this.report('duplicate_key', where, `the key \`${key}\` occurs twice; keep one`);
            open.at(-1)?.add(key);
          },
        });
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.report('parse_failure', { file, line: index + 1 }, 'the JSON nests too deep; flatten it');
      }
    }
  }
}
