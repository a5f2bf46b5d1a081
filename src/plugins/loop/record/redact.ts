import { existsSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { literalPattern } from '../../../core/text/patterns.js';
import { scratchHome } from '../workspace/scratch.js';

const KEY_SHAPES = /\b(sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AIza[\w-]{35}|AKIA[A-Z0-9]{16})/g;
const ABSOLUTE_PATH = /(?<![\w.:/…>-])(?:file:\/\/)?(\/[\w.@+-]+)((?:\/[\w.@+-]+)+)/g;
const REDACTED = '[redacted]';

/** Keeps secrets and the machine's paths out of the record, which is meant to be committed. */
// arqix:implements REQ-LOOP-09
export class Redactor {
  private readonly copies: RegExp;
  private readonly scratch: RegExp;

  constructor(
    root: string,
    private readonly secrets: readonly string[],
  ) {
    const run = `${literalPattern(scratchHome())}/[\\w-]+`;
    this.copies = new RegExp(
      `(?<![\\w./-])(?:file://)?(?:${run}/\\w+/repository|${literalPattern(root)})(/|(?![\\w.-]))`,
      'g',
    );
    this.scratch = new RegExp(`(?:file://)?${run}`, 'g');
  }

  /** Known secrets go, and paths into the repository or a copy become relative. What `unless` holds already stays. */
  text(text: string, unless = ''): string {
    const secrets = this.secrets.filter((secret) => !unless.includes(secret));
    return secrets
      .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
      .replace(this.copies, (path, slash) => (unless.includes(path) ? path : slash ? '' : '.'))
      .replace(this.scratch, '<scratch>');
  }

  /** For what a process or a model wrote, where any key and any path of this machine may turn up. */
  output(text: string): string {
    return this.text(stripVTControlCharacters(text))
      .replace(KEY_SHAPES, REDACTED)
      .replace(ABSOLUTE_PATH, (path, top: string, rest: string) =>
        existsSync(top) ? `…${rest.slice(rest.lastIndexOf('/'))}` : path,
      );
  }

  deep<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === 'string' ? this.text(part) : part));
  }
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
