import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { useOneOf } from '../../../core/text/suggest.js';
import { vocabularySettings } from '../settings.js';

const groups = ['frontmatter'];
const file = EXAMPLE_FILES.story;
const ATTRIBUTES = ['supported-by', 'confidence', 'anchor'];
const claim = (attributes: string): string => `<!-- arqix:claim ${attributes} -->`;
const good = claim('supported-by=arqix:sources/src-0001 confidence=high');

export const claimRules: Rule[] = [
  defineRule({
    id: 'CLM-001',
    name: 'malformed-claim',
    severity: 'error',
    groups,
    why: 'A claim is one comment line with `supported-by`, and optionally `confidence` and `anchor`, each as key=value or key="text".',
    example: { file, good, bad: claim('confidence=high') },
    reads: 'document',
    check({ documents }, report) {
      for (const { file, facts } of documents) {
        for (const { attributes, fault, ...position } of facts.claims) {
          const where = at(file, position);
          for (const key of Object.keys(attributes).filter((name) => !ATTRIBUTES.includes(name))) {
            report(where, `\`${key}\` is no attribute of a claim${useOneOf(key, ATTRIBUTES)}`);
          }
          if (fault) report(where, fault);
          else if (!attributes['supported-by'])
            report(where, 'the claim names no source; add `supported-by=arqix:sources/…`');
        }
      }
    },
  }),
  defineRule({
    id: 'CLM-002',
    name: 'unknown-confidence',
    severity: 'error',
    groups,
    why: "A claim's confidence comes from `[frontmatter] claim-confidence`.",
    example: { file, good, bad: claim('supported-by=arqix:sources/src-0001 confidence=certain') },
    reads: 'document',
    check({ config, documents }, report) {
      const allowed = config.get(vocabularySettings)['claim-confidence'];
      for (const { file, facts } of documents) {
        for (const each of facts.claims) {
          const { confidence } = each.attributes;
          if (confidence === undefined || allowed.includes(confidence)) continue;
          report(at(file, each), `\`${confidence}\` is no confidence${useOneOf(confidence, allowed)}`);
        }
      }
    },
  }),
];
