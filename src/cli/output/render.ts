import type { Finding } from '../../core/findings/finding.js';
import { stableJson } from '../../core/text/json.js';
import type { Result } from '../command.js';
import { findingLines } from './text.js';

const SCHEMA_VERSION = 1;

/** The one JSON shape of a finding. */
export function findingJson({ fix, fixFile: _fixFile, ...finding }: Finding): object {
  return fix ? { ...finding, fixable: true } : finding;
}

export function renderResult(result: Result, format: string, root?: string): string {
  const { text, data, raw, findings, textShowsFindings, findingsAreAside } = result;
  if (raw !== undefined) return raw;
  if (format === 'json')
    return stableJson({ ...data, diagnostics: findings?.map(findingJson), schema_version: SCHEMA_VERSION });
  const lines = [
    ...(textShowsFindings || findingsAreAside ? [] : findingLines(findings ?? [], root)),
    ...(text ? [text] : []),
  ];
  return lines.map((line) => `${line}\n`).join('');
}
