import type { Config } from '../../core/config/config.js';
import type { Finding } from '../../core/findings/finding.js';
import type { Result } from '../command.js';
import { checkoutPrefix } from './checkout.js';

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Users' text must not read as a command to the runner, in its present spelling or its old one. */
function inert(text: string): string {
  return text.replace(/^(\s*):(?=:)/gm, '$1: ').replaceAll('##[', '## [');
}

function annotation({ severity, file, line, column, code, message, detail }: Finding, prefix: string): string {
  const properties = Object.entries({ file: file && prefix + file, line, col: column, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${severity} ${properties.join(',')}::${escapeMessage(detail ? `${message}\n${detail}` : message)}`;
}

/** Workflow commands of GitHub Actions, then the text for the log. */
export function githubLog({ findings = [], text }: Result, config?: Config): string {
  const prefix = checkoutPrefix(config);
  const lines = [...findings.map((finding) => annotation(finding, prefix)), ...(text ? [inert(text)] : [])];
  return lines.map((line) => `${line}\n`).join('');
}
