import type { Config } from '../../core/config/config.js';
import type { Finding } from '../../core/findings/finding.js';
import { stableJson } from '../../core/text/json.js';
import type { Result } from '../command.js';
import { findingLines } from './text.js';

const SCHEMA_VERSION = 1;

/** The one JSON shape of a finding. */
export function findingJson({ fix, fixFile: _fixFile, ...finding }: Finding): object {
  return fix ? { ...finding, fixable: true } : finding;
}

export function resultJson({ data, findings }: Result): object {
  return { ...data, diagnostics: findings?.map(findingJson), schema_version: SCHEMA_VERSION };
}

export async function renderResult(result: Result, format: string, config?: Config): Promise<string> {
  const { text, raw, findings = [], textShowsFindings, findingsAreAside } = result;
  if (raw !== undefined) return raw;
  if (format === 'json') return stableJson(resultJson(result));
  if (format === 'sarif') return (await import('./sarif.js')).sarifLog(result, config);
  if (format === 'github') return (await import('./github.js')).githubLog(result, config);
  const lines = [
    ...(textShowsFindings || findingsAreAside ? [] : findingLines(findings, config?.root)),
    ...(text ? [text] : []),
  ];
  return lines.map((line) => `${line}\n`).join('');
}
