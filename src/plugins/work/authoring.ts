import type { Config } from '../../core/config/config.js';
import type { Finding } from '../../core/findings/finding.js';
import { literalPattern } from '../../core/text/patterns.js';
import type { Passage } from './read/markdown.js';
import type { WorkPackage } from './read/mission.js';
import { isSubtaskHeading } from './read/subtasks.js';
import { workSettings } from './settings.js';

/** Raised whenever the built-in triggers, or what they match, change. */
const TRIGGERS_VERSION = 1;

/** `N` stands for a number. */
const TRIGGERS = [
  'after merge',
  'post-merge',
  'once merged',
  'on a branch the forge will run',
  'in CI once enabled',
  'consecutive runs',
  'N consecutive',
  'merge-blocked-when-absent',
];

const NUMBER = String.raw`(?:\d+|n|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|fifty|hundred)`;
/** With these a trigger names a thing, such as git's post-merge hook, and no point in time. */
const NAMES_A_THING = String.raw`[\s-]+(?:hooks?|obligations?|conflicts?|sort)\b`;
const OBLIGATIONS_HEADING = /^post[\s-]merge obligations/i;
const EXCERPT_LENGTH = 200;

export interface AuthoringWarning {
  wp: string;
  phrase: string;
  excerpt: string;
  file: string;
  line: number;
}

function patternOf(trigger: string): RegExp {
  const words = trigger.split(/[\s\p{Pd}]+/u).map((word) => {
    return word === 'N' ? NUMBER : literalPattern(word);
  });
  // Only scripts that put spaces between words have word boundaries.
  const letter = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;
  return new RegExp(`(?<!${letter})${words.join(String.raw`[\s\p{Pd}]+`)}(?!${letter}|${NAMES_A_THING})`, 'iu');
}

function excerptAround(text: string, index: number): string {
  if (text.length <= EXCERPT_LENGTH) return text;
  const start = Math.max(0, Math.min(index - EXCERPT_LENGTH / 4, text.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** What a package promises: its criteria, its subtasks and any checkbox. Without criteria, its title has to serve. */
function promisesOf(wp: WorkPackage): { text: string; file: string; line: number }[] {
  const isPromise = ({ checked, headings }: Passage): boolean =>
    checked !== undefined || headings.some(isSubtaskHeading);
  const passages = [...wp.criteria, ...wp.passages.filter(isPromise)].filter(
    ({ headings }) => !headings.some((heading) => OBLIGATIONS_HEADING.test(heading)),
  );
  const promises = [
    ...(wp.criteria.length === 0 ? [{ text: wp.title, line: wp.lineOf('title') }] : []),
    ...wp.subtasks.map((text) => ({ text, line: wp.lineOf('subtasks') })),
    ...passages,
  ].map(({ text, line }) => ({ text, line, file: wp.file }));
  const all = [...promises, ...wp.checklist.filter(({ file }) => file !== wp.file)];
  return [...new Map(all.map((promise) => [promise.text, promise])).values()];
}

// arqix:implements REQ-WORK-08
export function authoringWarnings(config: Config, packages: readonly WorkPackage[]): AuthoringWarning[] {
  const patterns = [...TRIGGERS, ...config.get(workSettings)['post-merge-triggers']].map(patternOf);
  const warnings: AuthoringWarning[] = [];
  for (const wp of packages.filter(({ lane }) => lane !== 'canceled')) {
    for (const { text, file, line } of promisesOf(wp)) {
      const taken: RegExpExecArray[] = [];
      for (const match of patterns.map((pattern) => pattern.exec(text))) {
        if (!match || taken.some((other) => other.index < endOf(match) && match.index < endOf(other))) continue;
        taken.push(match);
        warnings.push({
          wp: wp.id,
          phrase: match[0].toLowerCase(),
          excerpt: excerptAround(text, match.index),
          file,
          line,
        });
      }
    }
  }
  return warnings;
}

function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

export function warningFinding({
  wp,
  phrase,
  excerpt,
  file,
  line,
}: AuthoringWarning): Finding & { file: string; line: number; column: number } {
  const message = `${wp} promises what only integration can show ("${phrase}"): "${excerpt}"; move it to a post-merge obligations document`;
  return { code: 'WRK-008', severity: 'warning', advisory: true, message, file, line, column: 1 };
}

/** The JSON fields that every command with these warnings has. */
export function warningsJson(warnings: readonly AuthoringWarning[]): object {
  return {
    trigger_set_version: TRIGGERS_VERSION,
    warnings: warnings.map(({ wp, phrase, excerpt }) => ({
      wp_id: wp,
      matched_phrase: phrase,
      criterion_excerpt: excerpt,
    })),
  };
}
