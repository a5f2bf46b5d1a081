import { describe, expect, it } from 'vitest';
import { chooseRules } from '../../../src/plugins/loop/engine/choose.js';
import { withIdentifierStyle } from '../../../src/plugins/loop/engine/identifiers.js';
import { argumentsOf } from '../../../src/plugins/loop/spec/contract.js';
import { parseSpec, withoutVectors } from '../../../src/plugins/loop/spec/spec.js';
import { plainRepo } from '../../support/repo.js';
import { specRepo, template } from './support.js';

const SLUG = template('specs/slug.md');
const read = (text) => parseSpec(text, 'specs/slug.md');

// arqix:verifies REQ-LOOP-10
describe('a spec as people write it', () => {
  it.each([
    ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['bold ids and other bullets', (text) => text.replace(/^- (FR-\d):/gm, '* **$1:**')],
    ['a numbered list with dashes', (text) => text.replace(/^- FR-(\d):/gm, '$1. FR-$1 —')],
    ['headings in capitals', (text) => text.replace(/^## .*/gm, (line) => line.toUpperCase())],
    ['ids in lower case in the vectors', (text) => text.replaceAll('"FR-', '"fr-')],
    [
      'comments and a trailing comma',
      (text) => text.replace('```json\n[', '```JSONC\n[ // by hand').replace('true }\n', 'true },\n'),
    ],
    [
      'keys of their own, in a block marked as JavaScript',
      (text) => text.replace('```json', '```js').replaceAll('{ "name"', '{ "why": 1, "name"'),
    ],
    [
      'the vectors under a key',
      (text) => text.replace('```json\n[', '```json\n{"tests": [').replace(']\n```', ']}\n```'),
    ],
    ['tilde fences', (text) => text.replaceAll('```', '~~~')],
  ])('reads the same with %s, and hides its holdout', (_how, respell) => {
    expect(read(respell(SLUG))).toEqual(read(SLUG));
    const shown = withoutVectors(respell(SLUG), ({ holdout }) => holdout);
    expect(shown).not.toContain('ole-ano');
    expect(read(shown).vectors).toEqual(read(SLUG).vectors.slice(0, 4));
  });

  it.each([
    ['"holdout": true }', '"holdOut": true }', 27, 'did you mean `holdout`'],
    ['"holdout": true }', '"holdout": "true" }', 27, 'expected true or false'],
    ['"night-train" },', '"night-train" }', 24, 'comma expected'],
    ['"input": "Night Train",', '"input": 1, "input": 2,', 23, 'stands twice'],
    [', "expected": "night-train"', '', 23, '`expected`: '],
    ['"input": "Night Train"', '"input": 9007199254740993', 23, 'too large'],
    ['"input": "Night Train"', '"input": [1e999]', 23, 'too large'],
    ['- FR-3:', '- FR 3:', read(SLUG).requirements[2].line, 'is not read'],
    ['- FR-3:', '-FR-3:', read(SLUG).requirements[2].line, 'is not read'],
    ['AT-2 loose spacing', 'AT-1 two words', 24, 'line 23 has this'],
    ['`slugify(headline: string) -> string`', 'To be agreed.', 1, 'names no function'],
  ])('names the line when %s becomes %s, and still hides its holdout', (find, text, line, message) => {
    const spoilt = SLUG.replace(find, text);
    expect(read(spoilt).problems[0]).toEqual({ line, message: expect.stringContaining(message) });
    expect(withoutVectors(spoilt, ({ holdout }) => holdout)).not.toContain('ole-ano');
  });

  it('needs no title, and takes large numbers that lose nothing', () => {
    const text = SLUG.slice(SLUG.indexOf('## Contract')).replace(
      '"Night Train"',
      `[0, -120, 9007199254740992, 1${'0'.repeat(30)}]`,
    );
    expect(read(text)).toMatchObject({ id: 'slug', contract: { name: 'slugify' }, problems: [] });
    expect(read(text).vectors[0].input).toEqual([0, -120, 2 ** 53, 1e30]);
  });

  it.each([
    ['f(list: Map<string, number>) -> x', [1, 2], [[1, 2]]],
    ['f({ a, b }: { a: 1, b: () => void })', { a: 1, b: 2 }, [{ a: 1, b: 2 }]],
    ['function größe<T>(a: T, b = ",")', [1, 2], [1, 2]],
    ['const f = (a, b?: number) => number', { b: 2, a: 1 }, [1, 2]],
  ])('calls `%s` with the right arguments', (signature, input, expected) => {
    expect(argumentsOf(read(SLUG.replace(/slugify\(.*string/, signature)).contract, input)).toEqual(expected);
  });
});

// arqix:verifies REQ-LOOP-10
describe('specs and skills in the corpus', () => {
  it('come from templates that lint clean, beside the files of other tools', () => {
    const repo = plainRepo({
      'specs/001-login/spec.md': '# Login\n\n- **FR-001**: Users MUST log in.\n',
      'skills/pdf/SKILL.md': '---\nname: pdf\n---\nRead PDFs.\n',
    });
    repo.must('doc new spec --title Halve');
    repo.must('doc new skill --title Careful');
    expect(repo.json('lint')).toMatchObject({ status: 0, diagnostics: [] });
    expect(repo.json('loop catalog')).toMatchObject({
      specs: [{ id: 'SPEC-0001', requirements: 1, vectors: 1 }],
      skills: [{ id: 'SKILL-0001' }, { id: 'pdf' }],
    });
  });

  it('include no empty skill', () => {
    expect(specRepo().write('skills/blank.md', '\n').codes('loop run slug --skill blank')).toEqual(['SKL-001']);
  });

  it('are in the catalog and the graph, which keeps the holdout out', () => {
    const repo = specRepo();
    const catalog = repo.json('loop catalog');
    expect(catalog.specs[2]).toMatchObject({
      id: 'EX1',
      requirements: 3,
      vectors: 5,
      holdout: 1,
      library: 'specs/slug.rules.toml',
    });
    expect(catalog).toMatchObject({
      missing: ['KNOWLEDGE.md'],
      caps: { iterations: 6, units: 40 },
      costs: { codegen: 3 },
    });
    expect(catalog.providers.slice(0, 2).map(({ configured }) => configured)).toEqual([true, false]);
    const graph = repo.must('trace scan --json');
    expect([graph.includes('EX1/FR-2'), graph.includes('EX1/AT-3 accents'), graph.includes('all at once')]).toEqual([
      true,
      true,
      false,
    ]);
  });
});

// arqix:verifies REQ-LOOP-12
describe('the rule engine', () => {
  const library = [
    ['a', 'FR-1'],
    ['b', 'FR-2'],
    ['c', 'FR-2'],
  ].map(([id, fr]) => ({ id, fr: [fr] }));
  const next = (...trials) =>
    chooseRules(library, {
      trials: trials.map(([rules, score, failing], index) => ({ id: `c${index}`, rules, score, failing })),
      parent: `c${trials.length - 1}`,
      preloaded: ['c', 'gone'],
    })?.rules;

  it('takes the first unused rule for what fails, else the next, and drops one that made things worse', () => {
    expect(next()).toEqual(['c']);
    expect(next([[], 0.5, ['FR-2']])).toEqual(['b']);
    expect(next([[], 0.5, ['FR-9']])).toEqual(['a']);
    expect(next([[], 0.5, ['FR-2']], [['b'], 0.5, ['FR-2']])).toEqual(['b', 'c']);
    expect(next([[], 0.5, ['FR-2']], [['b'], 0.2, ['FR-1', 'FR-2']])).toEqual(['c']);
    expect(next([['a', 'b', 'c'], 0.5, ['FR-2']])).toBeUndefined();
  });

  it('respells local names and nothing that behaviour depends on', async () => {
    const code = `export const maxLength = 2;
      export function addUp({ unitPrice, taxRate = 1 }, ...moreItems) {
        const lineTotal = unitPrice * taxRate, itemCount = 1, item_count = 2;
        { const parseFloat = 1; }
        for (const oneItem of moreItems) try { oneItem.someCall(); } catch (theError) { theError.lineTotal; }
        return { lineTotal, text: \`lineTotal \${lineTotal}\`, n: parseFloat('1.5') + itemCount + item_count + maxLength };
      }`;
    const styled = await withIdentifierStyle(code, 'a.mjs', 'snake_case', 'addUp');
    for (const name of ['line_total', 'unit_price', 'tax_rate', 'more_items', 'one_item', 'the_error'])
      expect(styled).toContain(name);
    const results = [code, styled].map((text) =>
      new Function(`${text.replaceAll('export ', '')}; return [addUp({ unitPrice: 3 }, {}), maxLength];`)(),
    );
    expect(results[1]).toEqual(results[0]);
  });
});
