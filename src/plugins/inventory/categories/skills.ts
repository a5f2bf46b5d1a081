import { posix } from 'node:path';
import { isMarkdown } from '../../../core/corpus/corpus.js';
import { fileNameOf, folderOf } from '../../../core/files/paths.js';
import type { MarkdownFacts } from '../../../core/markdown/facts.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { type Skill, skillsOf } from '../../loop/index.js';
import type { Category } from '../category.js';
import { inventorySettings } from '../settings.js';
import type { Survey } from '../survey.js';
import { filesOfKind } from './specs.js';

function textsOf(...values: unknown[]): string[] {
  return values.filter((value) => typeof value === 'string');
}

function reportNames(survey: Survey, { id, file }: Skill, { frontmatter, heading }: MarkdownFacts): void {
  const stem = fileNameOf(file) === 'SKILL.md' ? fileNameOf(folderOf(file)) : posix.parse(file).name;
  // A document's file is named for its id and its slug, and either may name the skill.
  const ofFile = textsOf(stem, frontmatter?.id, frontmatter?.fields.slug).map((name) => name.toLowerCase());
  const inTitle = /^skill\s*[·:]\s*(\S+)$/i.exec(heading?.text ?? '')?.[1];
  for (const name of new Set(textsOf(id, inTitle, frontmatter?.fields.name))) {
    if (!ofFile.includes(name.toLowerCase()))
      survey.report(
        'skill_mismatch',
        { file },
        `the file is named \`${stem}\`, but calls the skill \`${name}\`; use one name`,
      );
  }
}

/** Its version, which all places that state one must agree on. */
function versionOf(survey: Survey, skill: Skill, { frontmatter }: MarkdownFacts): string | null {
  const { version, metadata, properties } = (frontmatter?.fields ?? {}) as Record<string, { version?: unknown } | null>;
  const [inFile] = textsOf(version, metadata?.version, properties?.version);
  // JSON reads 1.0 as 1.
  const inMachine = skill.version === Number(inFile) ? inFile : skill.version?.toString();
  const pinned = survey.corpus.config.get(inventorySettings).skills[skill.id];
  const own = inFile ?? inMachine;
  const refuse = (message: string): void => survey.report('skill_mismatch', { file: skill.file }, message);
  if (inMachine !== undefined && inMachine !== own)
    refuse(`the frontmatter says version ${own}, and the machine section ${inMachine}; use one`);
  if (pinned !== undefined && pinned !== own && Number(pinned) !== skill.version)
    refuse(`arqix.toml wants version ${pinned} of \`${skill.id}\`, which has ${own ?? 'none'}; change one`);
  return own ?? null;
}

export function skillCategory(survey: Survey): Category {
  const { corpus } = survey;
  const skills = skillsOf(corpus);
  const ids = skills.map(({ id }) => id);
  filesOfKind(survey, 'skill');
  survey.reportRepeats(skills, ({ id }) => `the skill \`${id}\``);
  for (const name of Object.keys(corpus.config.get(inventorySettings).skills).filter((key) => !ids.includes(key))) {
    const message = `there is no skill \`${name}\`${didYouMean(name, ids, 'add it, or remove this line')}`;
    survey.report('skill_mismatch', corpus.config.locate('inventory', 'skills', name), message);
  }
  const records = skills.flatMap((skill) => {
    const { id, file, problems } = skill;
    const facts = corpus.files.get(file);
    if (!facts || !isMarkdown(facts)) return [];
    for (const { line, message } of problems) survey.reportUnread({ file, line }, message);
    reportNames(survey, skill, facts);
    return { id, file, digest: survey.take(file), version: versionOf(survey, skill, facts) };
  });
  return { owner: 'loop', records };
}
