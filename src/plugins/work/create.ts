import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError, Refusal } from '../../core/errors.js';
import type { Write } from '../../core/files/plan.js';
import { packageText } from '../../core/files/read.js';
import { blockYaml } from '../../core/frontmatter/edit.js';
import { stableJson } from '../../core/text/json.js';
import { slugOf } from '../../core/text/slug.js';
import { markdownText } from '../../core/text/tables.js';
import { appended, assertReadable, creationOf } from './append.js';
import { numberOf, wordsOf } from './ids.js';
import { reasonAgainstRequirement } from './problems.js';
import { fold } from './read/fold.js';
import { isFolder } from './read/folder.js';
import { MISSION_FORMAT } from './read/format.js';
import { LOG_FILE } from './read/log.js';
import { findPackage, META_FILE, type Mission, type WorkPackage } from './read/mission.js';
import { parsePackageFile } from './read/package-file.js';

export interface NewPackage {
  title: string;
  dependsOn: string[];
  requirements: string[];
  criteria: string[];
  subtasks: string[];
  branch?: string;
  actor: string;
}

const onOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A number is never used twice, even if its file is gone. */
function nextId({ packages, log }: Mission): string {
  const ids = [...packages.map(({ id }) => id), ...log.moves.map(({ wp }) => wp)];
  return `WP${String(ids.reduce((most, id) => Math.max(most, numberOf(id)), 0) + 1).padStart(2, '0')}`;
}

function missionFiles({ dir, slug }: Mission): Write[] {
  const texts = {
    [META_FILE]: stableJson({ arqix_format: MISSION_FORMAT, friendly_name: slug, mission_slug: slug, slug }),
    'review.md': packageText('templates/work/review.tpl.md'),
    // Two branches that each append to the log then merge without a conflict.
    '.gitattributes': `${LOG_FILE} merge=union\n`,
  };
  return Object.entries(texts).map(([name, after]) => ({ file: `${dir}/${name}`, before: null, after }));
}

function packageFileText(id: string, request: NewPackage): string {
  const { title, dependsOn, requirements, branch } = request;
  const fields = {
    work_package_id: id,
    title,
    dependencies: dependsOn,
    requirement_refs: requirements,
    ...(branch ? { branch } : {}),
  };
  const section = (heading: string, items: string[]): string[] => [
    `## ${heading}`,
    items.map((item) => `- [ ] ${markdownText(onOneLine(item))}`).join('\n'),
  ];
  const blocks = [
    ['---', ...Object.entries(fields).map(([key, value]) => `${key}:${blockYaml(value, 0)}`), '---'].join('\n'),
    `# ${id}: ${markdownText(title)}`,
    ...section('Subtasks', request.subtasks),
    ...section('Acceptance criteria', request.criteria),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function planPackage(
  corpus: Corpus,
  mission: Mission,
  request: NewPackage,
): { created: WorkPackage; writes: Write[] } {
  const title = onOneLine(request.title);
  if (title === '') throw new ArqixError('--title is blank; say what the package delivers');
  assertReadable(mission);
  const dependsOn = wordsOf(wordsOf(request.dependsOn).map((word) => findPackage(mission, word).id));
  const requirements = wordsOf(request.requirements);
  for (const id of requirements) {
    const reason = reasonAgainstRequirement(corpus, mission, id);
    if (reason) throw new Refusal(reason);
  }
  const id = nextId(mission);
  const file = `${mission.dir}/tasks/${[id, slugOf(title)].filter(Boolean).join('-')}.md`;
  const text = packageFileText(id, { ...request, title, dependsOn, requirements });
  return {
    created: { ...parsePackageFile(text, file, []), ...fold([]), checklist: [] },
    writes: [
      ...(isFolder(corpus.config.root, mission.dir) ? [] : missionFiles(mission)),
      { file, before: null, after: text },
      appended(mission, [creationOf(id, request.actor)]).write,
    ],
  };
}
