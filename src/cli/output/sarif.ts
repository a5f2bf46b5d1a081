import type { Config } from '../../core/config/config.js';
import { CONFIG_FILE } from '../../core/config/validate.js';
import { contributed } from '../../core/contributions.js';
import { sha256 } from '../../core/files/read.js';
import { packageVersion } from '../../core/files/version.js';
import type { Finding, Location } from '../../core/findings/finding.js';
import { identityOf } from '../../core/findings/identity.js';
import type { Rule } from '../../core/findings/rule.js';
import { stableJson } from '../../core/text/json.js';
import { sortedUnique } from '../../core/text/order.js';
import type { Result } from '../command.js';
import { checkoutPrefix } from './checkout.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', notice: 'note' };

function descriptor(id: string, rule: Rule | undefined): object {
  if (!rule) return { id };
  const { name, why, severity, example } = rule;
  const indented = (text: string): string => text.trim().replace(/^/gm, '    ');
  const examples = example ? ['Reported:', indented(example.bad), 'Not reported:', indented(example.good)] : [];
  const help = [why, ...examples].join('\n\n');
  return {
    id,
    name,
    shortDescription: { text: name.replaceAll('-', ' ') },
    fullDescription: { text: why },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** Code scanning drops a result without a place, so one about the whole repository stands at its configuration. */
function location({ file = CONFIG_FILE, line = 1, column }: Partial<Location>, prefix: string): object {
  const uri = (prefix + file).split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, startColumn: column };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf({ message, detail }: Finding): object {
  const text = detail ? `${message}\n${detail}` : message;
  return { text: text.replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]').replace(/\{\d+\}/g, '{$&}') };
}

/** SARIF 2.1.0. A finding of no rule is the reason why the command could not run. */
// arqix:implements REQ-SERVE-05
export async function sarifLog({ findings = [], couldNotRun }: Result, config?: Config): Promise<string> {
  const prefix = checkoutPrefix(config);
  const results = findings.filter(({ code }) => code !== 'ERROR');
  const failures = findings.filter(({ code }) => code === 'ERROR');
  const ids = sortedUnique(results.map(({ code }) => code));
  const rules = config && ids.length > 0 ? await contributed(config, 'rules') : [];
  const seen = new Map<string, number>();
  const fingerprint = (finding: Finding): string => {
    const identity = identityOf(finding);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return `${sha256(identity).slice(0, 32)}:${seen.get(identity)}`;
  };
  const run = {
    tool: {
      driver: {
        name: 'arqix',
        semanticVersion: packageVersion(),
        rules: ids.map((id) =>
          descriptor(
            id,
            rules.find((rule) => rule.id === id),
          ),
        ),
      },
    },
    columnKind: 'utf16CodeUnits',
    invocations: [
      {
        executionSuccessful: !couldNotRun,
        toolExecutionNotifications: failures.map((failure) => ({ level: 'error', message: messageOf(failure) })),
      },
    ],
    results: results.map((finding) => ({
      ruleId: finding.code,
      ruleIndex: ids.indexOf(finding.code),
      level: LEVELS[finding.severity],
      message: messageOf(finding),
      locations: [location(finding, prefix)],
      relatedLocations: finding.related && [location(finding.related, prefix)],
      partialFingerprints: { 'arqix/v1': fingerprint(finding) },
    })),
  };
  return stableJson({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
}
