import { describe, expect, it } from 'vitest';
import { builtInPlugins } from '../src/built-in-plugins.js';
import { configFrom } from '../src/core/config/config.js';
import { contributed } from '../src/core/contributions.js';
import { defineRule, testRule } from '../src/index.js';
import { PROJECT } from './support/repo.js';

const rules = await contributed(configFrom(PROJECT, null, builtInPlugins), 'rules');

// arqix:verifies REQ-LINT-01
describe('every built-in rule', () => {
  it.each(rules.filter(({ example }) => example).map((rule) => [`${rule.id} ${rule.name}`, rule]))(
    '%s reports its bad example, and not its good one',
    async (_name, rule) => {
      const [first] = await testRule(rule);
      expect(first).toMatchObject({ code: rule.id, line: expect.any(Number), column: expect.any(Number) });
    },
  );

  it('has a name of its own, and says why it matters', () => {
    expect(new Set(rules.map(({ name }) => name)).size).toBe(rules.length);
    expect(rules.filter(({ why }) => why.length < 20)).toEqual([]);
  });
});

describe('the rule tester', () => {
  const example = { file: 'docs/guide.md', good: 'Fine.', bad: 'TODO' };
  const rule = (check, more = {}) =>
    defineRule({ id: 'X-1', name: 'x', severity: 'error', groups: [], why: '', example, check, ...more });
  const onBad = (where, more) => (corpus, report) =>
    corpus.read(example.file).includes('TODO') && report(where, 'found', more);
  const place = { file: example.file, line: 1, column: 1 };

  it.each([
    ['does not report its bad example', rule(() => {})],
    ['reports its good example', rule((_corpus, report) => report(place, 'always'))],
    ['without a file, line and column', rule(onBad({ file: example.file }))],
    ['its fix leaves', rule(onBad(place, { fix: (text) => text }), { fixable: true })],
  ])('fails a rule: %s', (fault, faulty) => expect(testRule(faulty)).rejects.toThrow(fault));
});
