import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtInPlugins } from '../../../src/built-in-plugins.js';
import { loadConfig } from '../../../src/core/config/config.js';
import { requirementContext } from '../../../src/core/context/context.js';
import { loadCorpus } from '../../../src/core/corpus/load.js';
import { EXAMPLE, exampleRepo } from '../../support/repo.js';

const decision = (id, status) => `---
id: ${id}
title: Count in days
iri: arqix:adrs/${id.toLowerCase()}
rdf: {type: [arqix:classes/adr]}
triples:
  - {predicate: arqix:properties/guides-design-of, object: arqix:requirements/req-01-01-01-01}
meta: {lifecycle-status: ${status}}
---

## Count in days

Größe 日本語: ages are whole days, says ${id}.
`;

const FILES = {
  'docs/en/architecture/adr/ADR-0001-days.md': decision('ADR-0001', 'final'),
  'docs/en/architecture/adr/ADR-0002-days.md': decision('ADR-0002', 'retired'),
  'src/rules.py': `# arqix:implements ${EXAMPLE.id}\r\n@cached\r\ndef expired(\r\n    age,\r\n):\r\n    return age > 30\r\n\r\ndef unrelated():\r\n    pass\r\n`,
  'tests/secret.rs': `// arqix:verifies ${EXAMPLE.id}\n#[test]\nfn leap_year() { assert!(!accepts(366)); }\n`,
};

// arqix:verifies REQ-SERVE-01
describe('context', () => {
  it('gives the text, story, decisions in force, claims, code and tests', () => {
    const { parts, text, omitted } = exampleRepo(FILES).json(`context ${EXAMPLE.id}`);
    expect(parts.map(({ role }) => role).join(' ')).toBe('subject story decision claim code code test test');
    expect(parts[0].text).toBe('When a coupon has expired, the checkout SHALL refuse it.');
    expect(parts[3].text).toMatch(/^A coupon is valid for 30 days\.\n\nSource: SRC-0001 .*example\.org\/coupon-terms/);
    expect(parts[5].text).toMatch(/@cached\ndef expired\(\n {4}age,\n\):\n {4}return age > 30\n```$/);
    expect(parts[6].text).toContain('assert!(!shop::accepts(31));\n}');
    expect(text).not.toContain('ADR-0002');
    expect(omitted).toEqual([]);
  });

  it('suggests the nearest id', () => {
    const { status, stdout } = exampleRepo().run('context REQ-01-01-01-02');
    expect([status, stdout]).toEqual([1, expect.stringContaining(`did you mean \`${EXAMPLE.id}\``)]);
  });

  it('never passes its budget, loses no part unsaid, and shows nothing hidden', async () => {
    const corpus = await loadCorpus(loadConfig(exampleRepo(FILES).root, builtInPlugins));
    const hide = { hides: (file) => file === 'tests/secret.rs' };
    const law = fc.asyncProperty(fc.integer({ min: 50, max: 500 }), async (maxTokens) => {
      const context = await requirementContext(corpus, EXAMPLE.id, { maxTokens, hide });
      expect(Buffer.byteLength(context.text)).toBeLessThanOrEqual(maxTokens * 4);
      expect(context.parts.length + context.omitted.length).toBe(7);
      expect(context.text).toContain('SHALL refuse it');
      expect(JSON.stringify(context)).not.toMatch(/secret|leap_year|366/);
    });
    await fc.assert(law, { seed: 1 });
  });
});
