import { countOf, type Finding, gates } from '../core/findings/finding.js';
import type { Result } from './command.js';
import { tally } from './output/text.js';

/** The result of a command that only checks. */
export function findingsResult(subject: string, findings: Finding[], strict = false): Result {
  const summary = { errors: countOf(findings, 'error'), warnings: countOf(findings, 'warning') };
  return { findings, data: { summary }, text: tally(subject, findings), failed: gates(findings, strict) };
}

/** The result of a command that prints CSV. As JSON it is the same table, one object for each row. */
export async function csvResult(csv: string, format: string): Promise<Result> {
  if (format !== 'json') return { raw: csv };
  const { parse } = await import('csv-parse/sync');
  return { data: { columns: parse(csv, { to: 1 })[0], rows: parse(csv, { columns: true }) } };
}
