import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { PublishDiagnosticsParams } from 'vscode-languageserver';
import type { Context } from '../../../cli/command.js';
import { findRoot } from '../../../core/config/config.js';
import { CONFIG_FILE } from '../../../core/config/validate.js';
import { isWithin, toPosix } from '../../../core/files/paths.js';
import { Diagnostics } from './diagnostics.js';
import { Repository } from './repository.js';

export const pathsOf = (uris: string[]): string[] =>
  uris.filter((uri) => uri.startsWith('file:')).map((uri) => fileURLToPath(uri));

/** The repositories that an editor has open. Each is read when its folder, or its first file, is. */
export class Repositories {
  private readonly byRoot = new Map<string, Repository>();
  /** The roots of the editor's own folders. */
  private readonly roots: string[] = [];
  allowsPlugins = false;

  constructor(
    private readonly reopen: Context['reopen'],
    private readonly send: (params: PublishDiagnosticsParams) => void,
  ) {}

  all(): Repository[] {
    return [...this.byRoot.values()];
  }

  addFolders(folders: string[]): void {
    for (const root of folders.map(findRoot)) {
      this.roots.push(root);
      // A repository of 0.3 needs no arqix.toml.
      if ([CONFIG_FILE, 'docs'].some((name) => existsSync(join(root, name)))) this.open(root);
    }
  }

  /** `undefined` for a file of no repository, which is no reason to read the folders around it. */
  of(uri: string): Repository | undefined {
    const [path] = pathsOf([uri]);
    if (path === undefined) return undefined;
    const root = findRoot(dirname(path));
    if (existsSync(join(root, CONFIG_FILE))) return this.open(root);
    return this.all().find(({ folder }) => isWithin(toPosix(path), toPosix(folder)));
  }

  private open(root: string): Repository {
    const known = this.byRoot.get(root);
    if (known) return known;
    // Consent covers the folders that the user opened, and not a stray file from elsewhere.
    const plugins = this.allowsPlugins && this.roots.some((own) => isWithin(toPosix(root), toPosix(own)));
    const diagnostics = new Diagnostics();
    const repository = new Repository(
      root,
      () => this.reopen({ root, plugins }),
      (findings) => diagnostics.news(repository, findings).forEach(this.send),
    );
    this.byRoot.set(root, repository);
    repository.changed();
    return repository;
  }
}
