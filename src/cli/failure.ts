import { ArqixError, messageOf, systemCodeOf } from '../core/errors.js';
import type { Finding } from '../core/findings/finding.js';
import { renderResult } from './output/render.js';

function findingsOf(error: unknown): Finding[] {
  if (error instanceof ArqixError) return error.findings;
  const isExpected = systemCodeOf(error) !== undefined;
  const advice = 'this is a fault in arqix or a plugin; set ARQIX_DEBUG=1 to see where';
  return new ArqixError(isExpected ? messageOf(error) : `${messageOf(error)} (${advice})`).findings;
}

/** Says why a command could not run: as JSON on stdout if that was asked for, else on stderr. */
export function reportFailure(error: unknown, format: string): void {
  if (process.env.ARQIX_DEBUG) console.error(error);
  const findings = findingsOf(error);
  if (format === 'json')
    process.stdout.write(renderResult({ data: { error: findings[0]?.message }, findings }, format));
  else process.stderr.write(renderResult({ findings }, 'text'));
  process.exitCode = 2;
}
