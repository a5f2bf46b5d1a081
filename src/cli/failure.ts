import { ArqixError, messageOf, systemCodeOf } from '../core/errors.js';
import type { Finding } from '../core/findings/finding.js';
import type { Result } from './command.js';
import { renderResult } from './output/render.js';

/** Any error, in words for the user. */
export function failureFindings(error: unknown): Finding[] {
  if (process.env.ARQIX_DEBUG) console.error(error);
  if (error instanceof ArqixError) return error.findings;
  const isExpected = systemCodeOf(error) !== undefined;
  const advice = 'this is a fault in arqix or a plugin; set ARQIX_DEBUG=1 to see where';
  return new ArqixError(isExpected ? messageOf(error) : `${messageOf(error)} (${advice})`).findings;
}

export function failureResult(error: unknown): Result {
  const findings = failureFindings(error);
  return { data: { error: findings[0]?.message }, findings, couldNotRun: true };
}

/** Says why a command could not run: on stdout in a format for programs, and for people on stderr. */
export async function reportFailure(error: unknown, format: string): Promise<void> {
  const result = failureResult(error);
  if (['json', 'sarif', 'github'].includes(format)) process.stdout.write(await renderResult(result, format));
  // SARIF goes into a file, where nobody would look for the reason.
  if (format !== 'json' && format !== 'github') process.stderr.write(await renderResult(result, 'text'));
  process.exitCode = 2;
}
