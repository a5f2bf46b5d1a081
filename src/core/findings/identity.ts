import type { Finding } from './finding.js';

/** The message without what changes when other text does: a suggestion, or a line number. */
export function stableMessage(message: string): string {
  return message.replace(/; did you mean .*/s, '').replace(/(\.\w+):\d+(:\d+)?\b|\b(line) \d+/g, '$1$3');
}

/** What stays the same about a finding while lines around it come and go. */
export function identityOf({ code, file, message }: Pick<Finding, 'code' | 'file' | 'message'>): string {
  return JSON.stringify([code, file ?? '', stableMessage(message)]);
}

/** The findings that `known` does not account for. Each known one accounts for one. */
export function withoutKnown(
  findings: readonly Finding[],
  known: Iterable<Pick<Finding, 'code' | 'file' | 'message'>>,
): Finding[] {
  const left = new Map<string, number>();
  for (const identity of Array.from(known, identityOf)) left.set(identity, (left.get(identity) ?? 0) + 1);
  return findings.filter((finding) => {
    const identity = identityOf(finding);
    const count = left.get(identity) ?? 0;
    left.set(identity, count - 1);
    return count <= 0;
  });
}
