import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Config } from '../../../core/config/config.js';
import { ArqixError } from '../../../core/errors.js';
import { readInputBytes } from '../../../core/files/input.js';
import { staysInside } from '../../../core/files/paths.js';
import { decodeText } from '../../../core/files/read.js';
import { compareText } from '../../../core/text/order.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { workSettings } from '../settings.js';
import { LOG_FILE } from './log.js';
import { PACKAGE_FILE } from './package-file.js';
import { noting, type Problem, problem } from './problem.js';

export function isFolder(root: string, path: string): boolean {
  try {
    return statSync(join(root, path)).isDirectory();
  } catch {
    return false;
  }
}

function namesIn(root: string, folder: string): string[] {
  return isFolder(root, folder) && staysInside(root, folder) ? readdirSync(join(root, folder)).sort(compareText) : [];
}

/** The files of one mission. What cannot be read becomes a problem, and reads as absent. */
export class MissionFolder {
  readonly problems: Problem[] = [];
  readonly filesRead: string[] = [];

  constructor(
    readonly root: string,
    readonly dir: string,
  ) {}

  private isInside(path: string): boolean {
    if (staysInside(this.root, path)) return true;
    const message = 'the link leads outside the repository, or nowhere; replace it with what it stands for';
    if (!this.problems.some(({ file }) => file === path))
      this.problems.push(problem('escape', { file: path }, message));
    return false;
  }

  /** Repository paths of the entries in a folder of the mission. */
  list(folder: string): string[] {
    const path = posix.join(this.dir, folder);
    return this.isInside(path) ? namesIn(this.root, path).map((name) => `${path}/${name}`) : [];
  }

  bytes(file: string): Buffer | null {
    const absolute = join(this.root, file);
    if (!this.isInside(file) || !existsSync(absolute)) return null;
    this.filesRead.push(file);
    return noting(this.problems, file, () => readInputBytes(absolute, file)) ?? null;
  }

  parse<T>(file: string, parser: (text: string) => T): T | undefined {
    const bytes = this.bytes(file);
    return bytes ? noting(this.problems, file, () => parser(decodeText(bytes, file))) : undefined;
  }
}

export function missionDir(config: Config, slug: string): string {
  return posix.join(config.get(workSettings).dir, slug);
}

/** A folder of that name may hold other things, so only a log, a package or a link to report makes a mission. */
export function missionSlugs(config: Config): string[] {
  const { root } = config;
  return namesIn(root, config.get(workSettings).dir).filter((slug) => {
    const dir = missionDir(config, slug);
    return (
      !staysInside(root, `${dir}/tasks`) ||
      namesIn(root, dir).includes(LOG_FILE) ||
      namesIn(root, `${dir}/tasks`).some((name) => PACKAGE_FILE.test(name))
    );
  });
}

/** A mission's name from the command line, where a shell may have completed it to a path. */
export function slugIn(config: Config, word: string): string {
  const slug = posix
    .normalize(word.replaceAll('\\', '/'))
    .replace(/\/$/, '')
    .replace(/^(.*)\/(?=[^/]+$)/, (all, parent) => (parent === config.get(workSettings).dir ? '' : all));
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.-]*$/u.test(slug) || Buffer.byteLength(slug) > 200) {
    throw new ArqixError(`\`${word}\` cannot name a mission; use up to 200 letters, digits, \`_\`, \`.\` and \`-\``);
  }
  return slug;
}

export function existingSlug(config: Config, word: string): string {
  const slug = slugIn(config, word);
  if (isFolder(config.root, missionDir(config, slug))) return slug;
  const advice = didYouMean(slug, missionSlugs(config), `start it with \`arqix work new ${slug} --title TITLE\``);
  throw new ArqixError(`there is no mission \`${slug}\` in ${config.get(workSettings).dir}/${advice}`);
}
