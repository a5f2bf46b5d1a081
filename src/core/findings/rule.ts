import type { Corpus } from '../corpus/corpus.js';
import type { Reads } from '../corpus/passes.js';
import type { Finding, Location, Severity } from './finding.js';

export type Report = (
  where: Location,
  message: string,
  more?: Pick<Finding, 'fix' | 'fixFile' | 'related' | 'detail' | 'requirement'> & { severity?: Severity },
) => void;

/**
 * Shown by `explain` and the rule reference, and run as the rule's first test, on top of templates/example-repository.
 * If `file` there holds `good`, then `bad` replaces it. Otherwise each is appended to the file, which may be new.
 */
export interface RuleExample {
  file: string;
  good: string;
  bad: string;
  /** Further files that both sides need. Text for an existing file is appended to it. */
  with?: Record<string, string>;
}

export interface Rule {
  id: string;
  name: string;
  severity: Severity;
  /** The commands that run it. `corpus` is for input that could not be read, which every check reports. */
  groups: readonly string[];
  /** The process module without which the rule is off. */
  module?: string;
  /** What must hold, and why it matters. */
  why: string;
  /** Left out only where text cannot show the fault, as with a broken link or git history. */
  example?: RuleExample;
  /** Whether `lint --fix` mends its findings. */
  fixable?: boolean;
  /** Advice: never raised to an error, and never fails a command, even under `--strict`. */
  advisory?: boolean;
  /** @internal Lets a run with a cache pass over what has not changed. Left out if the rule reads anything more. */
  reads?: Reads;
  /** Left out for a finding that a command raises itself, such as TPL-001. */
  check?(corpus: Corpus, report: Report): void | Promise<void>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}

/** The groups that `arqix lint` runs. */
export const LINT_GROUPS: readonly string[] = ['corpus', 'run', 'frontmatter', 'requirements', 'markers'];
