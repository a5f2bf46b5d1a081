import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Kind } from '../../core/config/kinds.js';
import { DEFAULT_SKIP_DIRS } from '../../core/config/schema.js';
import { CONFIG_FILE } from '../../core/config/validate.js';
import { type Corpus, isMarkdown } from '../../core/corpus/corpus.js';
import { isAmongRequirements, requirementKindsOf } from '../../core/corpus/document.js';
import { GENERATED_MARK } from '../../core/corpus/generated.js';
import { git } from '../../core/files/git.js';
import { isInRepository } from '../../core/files/git-failure.js';
import { fileNameOf, folderOf, foldersAbove, isWithin } from '../../core/files/paths.js';
import { at, type Location } from '../../core/findings/finding.js';
import { REQUIREMENT_KINDS } from '../../core/graph/terms.js';
import { idPrefixOf, withIdOf } from '../../core/items/sections.js';
import { LIMITS } from '../../core/limits.js';
import { type MarkdownFacts, markdownFacts } from '../../core/markdown/facts.js';

export interface Unread {
  where: Location;
  message: string;
  /** The configuration asks for it, or nothing shows that requirements are concerned. */
  mayBeMeant?: boolean;
}

/** Away from the requirements' own folder, these hold material for tests and readers. */
const SAMPLES =
  /(^|[/._-])(fixtures?|testdata|tests?|examples?|samples?|templates?|snapshots?|vendor|third.party)[/._-]/i;
const NEVER_MEANT = /(^|\/)(node_modules|\.arqix)\/|\.tpl\.md$/;
const MARKDOWN_NAME = /\.(md|markdown|mdx|mdown|mkd)(\.|$)/i;
/** In the requirements' own folder, any file that may be text is opened. */
const ATTACHMENT = /\.(png|jpe?g|gif|svg|webp|pdf|zip|mp4|docx|xlsx)$/i;

const firstWordOf = (text: string): string => /^[\w.-]*\w/.exec(text)?.[0] ?? text;

function startsLikeAnId(corpus: Corpus, text: string): boolean {
  const word = { id: firstWordOf(text).replace(/\.[a-z]+$/i, '') };
  const hasShape = (kind: Kind): boolean => kind.idPattern !== undefined || idPrefixOf(kind) !== '';
  const fits = (kind: Kind): boolean =>
    text.startsWith(kind.idPrefix) || (hasShape(kind) && withIdOf(corpus.config, kind, [word]).length > 0);
  return /^\S*\d/.test(text) && requirementKindsOf(corpus.config).some(fits);
}

/** The id of a requirement that these facts seem to state, and where. */
function requirementIn(
  corpus: Corpus,
  file: string,
  facts: MarkdownFacts,
): { id: string; where: Location } | undefined {
  const { id, idAt, types = [] } = facts.frontmatter ?? {};
  const isAtHome = isAmongRequirements(corpus.config, file);
  if (id === undefined) {
    const heading = isAtHome ? facts.headings?.find(({ text }) => startsLikeAnId(corpus, text)) : undefined;
    return (
      heading && {
        id: firstWordOf(heading.text),
        where: at(file, { line: heading.line, column: 1 }),
      }
    );
  }
  const seems =
    types.some((type) => REQUIREMENT_KINDS.has(type)) ||
    (types.length === 0 && (isAtHome || startsLikeAnId(corpus, id)));
  return seems ? { id, where: at(file, idAt) } : undefined;
}

/** `undefined` where the file is plainly not meant to be read. */
function causeOf(corpus: Corpus, file: string): { cause: string; mayBeMeant?: boolean } | undefined {
  const { config, scope } = corpus;
  const [folders, isAtHome] = [foldersAbove(file), isAmongRequirements(corpus.config, file)];
  const holding = (name: string): string | undefined =>
    folders.find((folder) => existsSync(join(config.root, folder, name)));
  const generated = holding(GENERATED_MARK) ?? config.generatedFolders.find((folder) => isWithin(file, folder));
  if (!isAtHome && (SAMPLES.test(file) || generated !== undefined || holding(CONFIG_FILE))) return undefined;

  const closed = folders.find((folder) => !scope.enters(folder));
  if (closed !== undefined && !scope.isIgnored(`${closed}/`, folderOf(closed))) {
    const mayBeMeant = !DEFAULT_SKIP_DIRS.includes(fileNameOf(closed));
    if (mayBeMeant && !scope.holdsDocuments(file)) return undefined;
    return { cause: `\`skip-dirs\` skips \`${closed}\`; move the file, or change that setting`, mayBeMeant };
  }
  if (closed !== undefined || scope.isIgnored(file, folderOf(file)))
    return { cause: `a .gitignore names \`${closed ?? file}\`; move the file, or stop ignoring it` };
  if (!file.endsWith('.md')) return { cause: 'its name does not end in `.md`; rename it' };
  if (generated !== undefined) return { cause: `\`${generated}\` holds generated files; move it` };
  if (scope.holdsDocuments(file)) return undefined;
  return { cause: `it lies outside the roots (${config.roots.join(', ')}); move it, or add its folder to \`roots\`` };
}

function unreadIn(corpus: Corpus, file: string, facts: MarkdownFacts, ruleNames: readonly string[]): Unread[] {
  const found = requirementIn(corpus, file, facts);
  // A copy of a requirement that is read hides nothing.
  if (!found || corpus.byId(found.id)) return [];
  if (facts.suppressions.some(({ rules, reason }) => reason !== '' && rules.some((rule) => ruleNames.includes(rule))))
    return [];
  const { cause, mayBeMeant } = causeOf(corpus, file) ?? {};
  return cause
    ? [{ where: found.where, message: `${found.id} looks like a requirement, but is not read: ${cause}`, mayBeMeant }]
    : [];
}

/** Markdown outside the roots, which is read for its markers alone. */
export function outsideTheRoots(corpus: Corpus, ruleNames: readonly string[]): Unread[] {
  return [...corpus.files].flatMap(([file, facts]) =>
    isMarkdown(facts) && !corpus.documentAt(file) ? unreadIn(corpus, file, facts, ruleNames) : [],
  );
}

/** The short form takes its class from its folder, so elsewhere it is a plain page. */
export function outsideTheirFolder(corpus: Corpus): Unread[] {
  const home = requirementKindsOf(corpus.config).find(({ declared }) => declared)?.dir;
  if (!corpus.config.isShort || home === undefined) return [];
  return corpus.documents.flatMap(({ id = '', file, facts, governedBy, item, location }) => {
    if (governedBy || item || facts.frontmatter?.types?.length || !startsLikeAnId(corpus, id)) return [];
    const message = `${id} looks like a requirement, but is read as a plain page; move it to ${home}`;
    return SAMPLES.test(file) ? [] : { where: location, message };
  });
}

function absentSubmodule(corpus: Corpus, folder: string): Unread {
  const { config } = corpus;
  const homes = [...config.roots, ...requirementKindsOf(corpus.config).map(({ dir }) => dir)];
  return {
    where: at(folder),
    message: 'this submodule is not checked out, so no document in it is read; run `git submodule update --init`',
    mayBeMeant: !isAmongRequirements(corpus.config, folder) && !homes.some((home) => isWithin(home, folder)),
  };
}

/** What git tracks and the walk passed over. Throws if git cannot list it. */
export function passedOver(corpus: Corpus, ruleNames: readonly string[]): Unread[] {
  const { config, scope, files, skipped } = corpus;
  if (!isInRepository(config.root)) return [];
  const named = new Set(skipped.map(({ path }) => path));
  const tracked = new Set(git(config.root, ['ls-files', '-z', '--recurse-submodules']).split('\0'));
  return [...tracked].flatMap((file) => {
    if (file === '' || files.has(file) || named.has(file) || NEVER_MEANT.test(file) || ATTACHMENT.test(file)) return [];
    const isNearDocuments = scope.holdsDocuments(file) || scope.leadsToDocuments(file);
    const mayState =
      MARKDOWN_NAME.test(file) || isAmongRequirements(corpus.config, file) || startsLikeAnId(corpus, fileNameOf(file));
    if (!mayState && !isNearDocuments) return [];
    const path = join(config.root, file);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      return isNearDocuments && scope.reachesFolder(file) && readdirSync(path).length === 0
        ? absentSubmodule(corpus, file)
        : [];
    if (!mayState || !stats?.isFile() || stats.size > LIMITS.fileBytes || !causeOf(corpus, file)) return [];
    const text = readFileSync(path, 'utf8');
    return /^id:/m.test(text) || isAmongRequirements(corpus.config, file)
      ? unreadIn(corpus, file, markdownFacts(text, file), ruleNames)
      : [];
  });
}
