import type { Corpus } from '../../core/corpus/corpus.js';
import { glimpseOf } from '../../core/files/read.js';
import type { Finding } from '../../core/findings/finding.js';
import { runRules } from '../../core/findings/run-rules.js';
import type { Verdict } from './steps.js';

/** Steps that compare the whole repository with an earlier state, which means nothing while a part of it is unread. */
const COMPARING = ['ratchet', 'report-freshness', 'inventory'];

/** An id held twice, and a marker that names none. Either leaves a trace that nobody meant, and no snapshot mends it. */
const MISLEADING = ['LNT-002', 'TRC-001', 'TRC-004'];
/** These say again, at the same place, that an id is held twice. */
const ECHOES_OF_DUPLICATE = ['FM-006', 'REQ-ID-005'];

export type Follows = (finding: Finding, step: string) => boolean;

/** Tells the findings that merely follow from another that the verdict shows. */
export async function followersOf(corpus: Corpus, { steps }: Verdict): Promise<Follows> {
  const errors = new Set(
    steps.flatMap(({ informational, findings }) =>
      informational ? [] : findings.filter(({ severity }) => severity === 'error'),
    ),
  );
  const misleading = [...errors].filter(({ code }) => MISLEADING.includes(code));
  const duplicated = new Set(
    misleading.flatMap(({ code, file, line }) => (code === 'LNT-002' ? `${file}:${line}` : [])),
  );
  const unread = (await runRules(corpus, ['corpus'])).filter((cause) => errors.has(cause));
  const followsUnread = followersOfUnread(corpus, unread);
  return (finding, step) =>
    followsUnread(finding, step) ||
    (misleading.length > 0 && COMPARING.includes(step) && !unread.includes(finding)) ||
    (ECHOES_OF_DUPLICATE.includes(finding.code) && duplicated.has(`${finding.file}:${finding.line}`));
}

/** What follows from a file that could not be read: the findings in it, and those that miss its ids. */
function followersOfUnread(corpus: Corpus, causes: Finding[]): Follows {
  if (causes.length === 0) return () => false;
  const files = new Set(causes.flatMap(({ file }) => (file !== undefined && corpus.files.has(file) ? file : [])));
  const lostIds = [...files].flatMap((file) => {
    const id = /^\s*id\s*:\s*["']?([\p{L}\p{N}_.-]+)/mu.exec(glimpseOf(corpus.config.root, file))?.[1];
    return id === undefined || corpus.byId(id) ? [] : id.toLowerCase();
  });
  const missesAnId = ({ message }: Finding): boolean =>
    (message.split(';')[0] as string)
      .toLowerCase()
      .split(/[^\p{L}\p{N}_.-]+/u)
      .some((word) => lostIds.includes(word));
  return (finding, step) =>
    !causes.includes(finding) && (COMPARING.includes(step) || files.has(finding.file ?? '') || missesAnId(finding));
}
