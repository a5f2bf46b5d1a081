import * as z from 'zod';
import { groupBy, memoized } from '../../../core/collections.js';
import type { Config } from '../../../core/config/config.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { ArqixError } from '../../../core/errors.js';
import { checked, parseJson } from '../../../core/files/input.js';
import { fileNameOf, folderOf } from '../../../core/files/paths.js';
import { withoutBom } from '../../../core/text/lines.js';
import { byNumber, packageIdOf } from '../ids.js';
import { LANES, laneNamed } from '../lanes.js';
import { fold, type Standing } from './fold.js';
import { existingSlug, isFolder, MissionFolder, missionDir, missionSlugs } from './folder.js';
import { assertKnownFormat } from './format.js';
import { LOG_FILE, type Log, parseLog } from './log.js';
import { passagesOf } from './markdown.js';
import { idInFileName, PACKAGE_FILE, type PackageFile, parsePackageFile } from './package-file.js';
import { noting, type Problem, problem } from './problem.js';
import { parseReview, type ReviewFinding } from './review.js';
import { type Subtask, subtasksOf } from './subtasks.js';

export interface WorkPackage extends PackageFile, Standing {
  checklist: Subtask[];
}

export interface Mission {
  slug: string;
  dir: string;
  title: string;
  meta: z.infer<typeof metaSchema>;
  /** In order of number. */
  packages: WorkPackage[];
  log: Log;
  findings: ReviewFinding[];
  /** Ids such as FR-001 that the mission's own spec.md defines. They are not in the graph. */
  ownRequirements: Set<string>;
  /** Every file that was read for it. */
  files: string[];
  /** What could not be read as meant. `problemsOf` adds what is inconsistent. */
  problems: Problem[];
}

const metaSchema = z.object({
  friendly_name: z.string().nullish(),
  mission_id: z.string().nullish(),
  mission_slug: z.string().nullish(),
  target_branch: z.string().nullish(),
});

export const META_FILE = 'meta.json';
const REVIEW_FILE = /^(review|findings|dispositions)\.md$/i;
const OWN_REQUIREMENT = /\b(?:FR|NFR|C|SC)-\d+[a-z]?\b/g;

function parseMeta(text: string, file: string): Mission['meta'] {
  const value = parseJson(z.unknown(), withoutBom(text), file);
  assertKnownFormat(value, { file });
  return checked(metaSchema, value, { file });
}

function readPackageFiles(folder: MissionFolder): PackageFile[] {
  const { problems } = folder;
  const entries = folder.list('tasks');
  const isPackage = (file: string): boolean => PACKAGE_FILE.test(fileNameOf(file));
  for (const entry of entries.filter((path) => laneNamed(fileNameOf(path)) && isFolder(folder.root, path))) {
    for (const file of folder.list(`tasks/${fileNameOf(entry)}`).filter(isPackage)) {
      const message = 'a package in a folder named for a lane is not read; move it up into tasks/';
      problems.push(problem('unreadable', { file }, message));
    }
  }
  return [...groupBy(entries.filter(isPackage), idInFileName)].map(([id, [first, ...repeats]]) => {
    const file = first as string;
    for (const repeat of repeats)
      problems.push(problem('duplicate-id', { file: repeat }, `${id} is also ${file}; give one a new number`, id));
    // A package that cannot be read stays on the board, so that nothing passes for want of it.
    return folder.parse(file, (text) => parsePackageFile(text, file, problems)) ?? parsePackageFile('', file, []);
  });
}

function readFindings(folder: MissionFolder): ReviewFinding[] {
  const files = [
    ...folder.list('').filter((file) => REVIEW_FILE.test(fileNameOf(file))),
    ...folder.list('reviews').filter((file) => file.endsWith('.md')),
  ];
  const texts = new Map(files.map((file) => [file, folder.parse(file, String) ?? '']));
  return noting(folder.problems, files[0] ?? folder.dir, () => parseReview(texts, folder.problems)) ?? [];
}

/** A mission that does not exist reads as one without packages. */
export function readMission(config: Config, slug: string): Mission {
  const dir = missionDir(config, slug);
  const folder = new MissionFolder(config.root, dir);
  const [metaFile, tasksFile, logFile] = [`${dir}/${META_FILE}`, `${dir}/tasks.md`, `${dir}/${LOG_FILE}`];
  const meta = folder.parse(metaFile, (text) => parseMeta(text, metaFile)) ?? {};
  const log = parseLog(folder.bytes(logFile), logFile, folder.problems);
  const moves = groupBy(log.moves, ({ wp }) => wp);
  const tasks = { file: tasksFile, passages: folder.parse(tasksFile, (text) => passagesOf(text, tasksFile)) ?? [] };
  const packages = readPackageFiles(folder).map((written) => ({
    ...written,
    ...fold(moves.get(written.id) ?? []),
    checklist: subtasksOf(written, tasks, log),
  }));
  return {
    slug,
    dir,
    title: meta.friendly_name || slug,
    meta,
    packages: packages.sort(byNumber),
    log,
    findings: readFindings(folder),
    ownRequirements: new Set(folder.parse(`${dir}/spec.md`, (text) => text.match(OWN_REQUIREMENT))),
    files: folder.filesRead,
    problems: folder.problems,
  };
}

/** In order of name, without those that git ignores. */
export const missionsOf: (corpus: Corpus) => Mission[] = memoized(({ config, scope }: Corpus) =>
  missionSlugs(config)
    .filter((slug) => {
      const parts = missionDir(config, slug).split('/');
      const upTo = (count: number): string => parts.slice(0, count).join('/');
      return !parts.some((_, depth) => scope.isIgnored(`${upTo(depth + 1)}/`, upTo(depth)));
    })
    .map((slug) => readMission(config, slug)),
);

export function findMission(config: Config, word: string): Mission {
  return readMission(config, existingSlug(config, word));
}

export function findPackage({ slug, packages }: Mission, word: string): WorkPackage {
  const found = packages.find(({ id }) => id === packageIdOf(word));
  if (found) return found;
  const known = packages.map(({ id }) => id).join(', ');
  throw new ArqixError(
    `mission ${slug} has no package \`${word}\`; ${known ? `use one of ${known}` : 'it has none yet'}`,
  );
}

/** Whether a word has the form MISSION/WP01. */
export function namesPackage(word: string): boolean {
  return folderOf(word) !== '' && packageIdOf(fileNameOf(word)) !== undefined;
}

export function packageNamed(config: Config, word: string): { mission: Mission; wp: WorkPackage } {
  const mission = findMission(config, folderOf(word));
  return { mission, wp: findPackage(mission, fileNameOf(word)) };
}

/** All nine lanes, in their order. */
export function boardOf({ packages }: Mission): { lane: WorkPackage['lane']; packages: WorkPackage[] }[] {
  return LANES.map((lane) => ({ lane, packages: packages.filter((wp) => wp.lane === lane) }));
}
