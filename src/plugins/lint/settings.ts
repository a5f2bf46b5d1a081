import * as z from 'zod';
import { defineSettings } from '../../core/config/settings.js';

const ICD_SECTIONS = [
  'command-surface',
  'exit-codes',
  'diagnostics',
  'wire-schemas',
  'input-grammars',
  'forward-contracts',
  'page',
];
const vocabulary = (values: string[], description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default(values).describe(description);

export const vocabularySettings = defineSettings({
  key: 'frontmatter',
  schema: z.strictObject({
    'section-kinds': vocabulary(
      ['arc42-chapter', ...ICD_SECTIONS.map((name) => `icd-${name}`), 'manual-chapter'],
      'Values of properties.section-kind',
    ),
    'allowed-external-types': vocabulary(
      ['rdfs:Class', 'rdf:Property'],
      'Values of rdf.type without the arqix: prefix',
    ),
    'claim-confidence': vocabulary(['high', 'inferred', 'estimated'], "Values of a claim's confidence"),
  }),
});
