import { type Diagnostic, DiagnosticSeverity, type PublishDiagnosticsParams } from 'vscode-languageserver';
import { groupBy } from '../../../core/collections.js';
import { CONFIG_FILE } from '../../../core/config/validate.js';
import type { Finding } from '../../../core/findings/finding.js';
import type { Repository } from './repository.js';
import { pointAt, rangeOfFinding } from './words.js';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  notice: DiagnosticSeverity.Information,
};

export function diagnosticOf(repository: Repository, finding: Finding): Diagnostic {
  const { file = CONFIG_FILE, code, severity, message, related } = finding;
  const buffer = repository.buffers.get(file);
  return {
    range: buffer ? rangeOfFinding(buffer, finding, message) : pointAt(finding),
    severity: SEVERITIES[severity],
    source: 'arqix',
    code,
    message,
    relatedInformation: related && [
      { location: { uri: repository.uriOf(related.file), range: pointAt(related) }, message: 'see also' },
    ],
  };
}

/** Remembers what the editor has been told about one repository, and tells it only what is new. */
export class Diagnostics {
  private told = new Map<string, string>();

  news(repository: Repository, findings: Finding[]): PublishDiagnosticsParams[] {
    const byFile = groupBy(findings, ({ file = CONFIG_FILE }) => file);
    const before = this.told;
    this.told = new Map();
    return [...new Set([...repository.buffers.keys(), ...byFile.keys(), ...before.keys()])].flatMap((file) => {
      const version = repository.buffers.get(file)?.version;
      const diagnostics = (byFile.get(file) ?? []).map((finding) => diagnosticOf(repository, finding));
      const params = { uri: repository.uriOf(file), version, diagnostics };
      const json = JSON.stringify(params);
      if (version !== undefined || diagnostics.length > 0) this.told.set(file, json);
      return before.get(file) === json ? [] : [params];
    });
  }
}
