import type { Corpus } from '../../../../core/corpus/corpus.js';
import { type Document, isAmongRequirements, requirementKindsOf } from '../../../../core/corpus/document.js';
import { stopAt } from '../../../../core/errors.js';
import { isWithin } from '../../../../core/files/paths.js';
import { at, type Finding } from '../../../../core/findings/finding.js';
import { runRules } from '../../../../core/findings/run-rules.js';

export function incomplete(where: Pick<Finding, 'file' | 'line' | 'column'>, message: string): Finding {
  return { code: 'PUB-005', severity: 'warning', ...where, message };
}

/** A link or a folder above the requirements' own can hide them too. */
function isAmongOrAboveRequirements({ config }: Corpus, path: string): boolean {
  return (
    isAmongRequirements(config, path) || requirementKindsOf(config).some(({ dir }) => dir !== '' && isWithin(dir, path))
  );
}

/** One space too many, or a wrong key, can leave valid YAML or plain text that no longer says what the document is. */
function strays(corpus: Corpus): Finding[] {
  const isStray = (document: Document): boolean => {
    const { id, file, kind, translationOf, facts } = document;
    if (translationOf) return !corpus.byId(translationOf) && kind === 'requirement';
    if (!document.isGovernedAs('requirement')) return false;
    if (id !== undefined) return kind !== 'requirement';
    if (/(^|\/)README\.md$/i.test(file)) return false;
    return facts.frontmatter !== undefined || document.lines.some((line) => /^\s*id\s*:/i.test(line));
  };
  const message =
    'this lies among the requirements but is not read as one, so no figure counts it; `arqix lint` names the cause';
  return corpus.documents.filter(isStray).map(({ file }) => incomplete(at(file), message));
}

/** Requirements that lie where they are not read, and markers whose requirement is not there. */
async function signsOfLoss(corpus: Corpus): Promise<Finding[]> {
  const findings = await runRules(corpus, ['lost-requirements']);
  return findings.filter(({ severity }) => severity !== 'notice');
}

/** What may be missing from the site's figures. Throws where a file that is meant for arqix cannot be read. */
// arqix:implements REQ-SITE-09
export async function readingFaults(corpus: Corpus): Promise<Finding[]> {
  const found = await runRules(corpus, ['corpus']);
  // A page with an illegal id is still published, by its path. A requirement would be lost.
  const isHarmless = ({ code, file = '' }: Finding): boolean =>
    code === 'DOC-004' && corpus.documentAt(file)?.kind !== 'requirement';
  const findings = found.map(
    (finding): Finding => (isHarmless(finding) ? { ...finding, severity: 'warning' } : finding),
  );
  stopAt(findings.filter(({ severity }) => severity === 'error'));
  const mayHideOne = ({ code, file = '', severity }: Finding): boolean =>
    severity === 'warning' &&
    (code === 'DOC-022' ||
      isAmongOrAboveRequirements(corpus, file) ||
      corpus.documentsIn(file).some((document) => document.isGovernedAs('requirement')));
  return [...findings.filter(mayHideOne), ...strays(corpus), ...(await signsOfLoss(corpus))];
}

export function placeText({ file, line }: Finding): string {
  return [file, line].filter(Boolean).join(':');
}
