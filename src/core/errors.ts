import type { Finding, Location } from './findings/finding.js';

/** A command could not run, for a reason that the user can act on. Exit code 2, and no stack trace. */
export class ArqixError extends Error {
  readonly findings: Finding[];

  constructor(message: string, where: Partial<Location> & { code?: string } = {}, further: Finding[] = []) {
    super(message);
    this.findings = [{ code: 'ERROR', ...where, severity: 'error', message }, ...further];
  }
}

/** A command ran and found a reason to do nothing, such as an id that is taken. Exit code 1. */
export class Refusal extends ArqixError {}

/** A check lacks what it needs, such as git or the history. A step of `verify` that only informs is then skipped. */
export class CannotLook extends ArqixError {}

/** Stops the command with all of these findings, if there are any. */
export function stopAt([first, ...further]: readonly Finding[]): void {
  if (first) throw new ArqixError(first.message, first, further);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

export function laterFormatMessage(version: number): string {
  return `a later arqix wrote this, in version ${version} of the format; upgrade arqix`;
}
