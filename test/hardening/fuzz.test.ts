import fc from 'fast-check';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { languageFinder } from '../../src/core/code/languages.ts';
import { fileFacts } from '../../src/core/corpus/file-facts.ts';
import { ArqixError } from '../../src/core/errors.ts';
import { packageText } from '../../src/core/files/read.ts';
import { markdownFacts } from '../../src/core/markdown/facts.ts';
import { fillTemplate } from '../../src/plugins/doc/create/fill.ts';
import { parseSpec, withoutVectors } from '../../src/plugins/loop/spec/spec.ts';

const SEEDED = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const soup = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((chosen) => chosen.join(''));
const SIGNS = [...' \t:#\'"[]{},&*!|>%@`-\\?=~aé支0\u00A0\u2028', ': ', ' #', '- ', 'null'];

/** A real file with a few stretches replaced. */
const mutated = (text, ...pieces) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(12), fc.constantFrom('', '\n', ...pieces, ...SIGNS)), {
      minLength: 1,
      maxLength: 4,
    })
    .map((edits) => edits.reduce((draft, [at, cut, put]) => draft.slice(0, at) + put + draft.slice(at + cut), text));

describe('markers', () => {
  const COMMENTS = {
    'a.ts': (text) => `// ${text}\nit('a', () => {});\n`,
    'a.py': (text) => `# ${text}\ndef test_a():\n    pass\n`,
    'a.c': (text) => `/* ${text} */\nTEST(a) {}\n`,
    'a.md': (text) => `<!-- ${text} -->\n`,
  };
  const file = fc.constantFrom(...Object.keys(COMMENTS));
  const factsOf = (name, text) => fileFacts(name, Buffer.from(COMMENTS[name](text)), languageFinder());

  it('give each id at its column, however the list is spaced', async () => {
    const ids = fc.array(fc.constantFrom('R-1', 'REQ-01-02', 'v1.2', 'Ä_7', '007'), { minLength: 1, maxLength: 4 });
    const gap = fc.constantFrom(',', ', ', ' ', '\t', ' ,  ');
    const note = fc.option(soup(...SIGNS, 'R-9'));
    const property = fc.asyncProperty(file, ids, gap, note, async (name, targets, between, words) => {
      const text = `arqix:verifies ${targets.join(between)}${words === null ? '' : ` -- ${words}`}`;
      fc.pre(!text.includes('-->'));
      const { markers } = await factsOf(name, text);
      const found = markers.map(({ target, column }) => COMMENTS[name](text).substr(column - 1, target.length));
      expect(found).toEqual(targets);
    });
    await fc.assert(property, SEEDED);
  });

  it('count or are reported, whatever follows the verb', async () => {
    const property = fc.asyncProperty(file, soup(...SIGNS, 'R-1', ' -- '), async (name, rest) => {
      const { markers, problems } = await factsOf(name, `arqix:verifies ${rest}`);
      expect(markers.length + problems.length).toBeGreaterThan(0);
    });
    await fc.assert(property, SEEDED);
  });

  it('may name more ids than a call takes arguments', () => {
    expect(markdownFacts(`<!-- arqix:plans ${'1,'.repeat(200_000)} -->\n`).markers).toHaveLength(200_000);
  });
});

describe('directives', () => {
  it('take effect or are reported, and do neither in a fence', () => {
    const rest = soup(...SIGNS, 'a.md', 'level=', '2', '+1', 'supported-by=', '-->');
    const count = ({ includes, claims, references, suppressions, problems }) =>
      [includes, claims, references, suppressions, problems].flat().length;
    const verb = fc.constantFrom('include', 'claim', 'references-artefact', 'disable', 'disable-next-line');
    const property = fc.property(verb, rest, (name, text) => {
      const line = `<!-- arqix:${name} ${text} -->\n`;
      expect(count(markdownFacts(line))).toBe(1);
      expect(count(markdownFacts(`~~~\n${line}~~~\n`))).toBe(0);
    });
    fc.assert(property, SEEDED);
  });

  it('read a quoted value back, and refuse a path with a space and no quotes', () => {
    const text = soup(...SIGNS.filter((sign) => sign !== '"')).filter(
      (value) => value !== '' && !value.includes('-->'),
    );
    const property = fc.property(text, (value) => {
      const page = `<!-- arqix:claim anchor="${value}" a=b -->\n<!-- arqix:include "${value}" level=2 -->\n`;
      expect(markdownFacts(page)).toMatchObject({
        claims: [{ attributes: { anchor: value, a: 'b' } }],
        includes: [{ path: value, level: '2' }],
      });
    });
    fc.assert(property, SEEDED);
    expect(markdownFacts('<!-- arqix:include a b.md -->\n').problems).toMatchObject([{ type: 'include' }]);
  });
});

describe('unquoted values in frontmatter', () => {
  const value = soup(...SIGNS)
    .map((text) => text.trim())
    .filter((text) => text !== '');
  const read = (key, text) => markdownFacts(`---\nid: R-1\n${key}: ${text}\nlast: kept\n---\n`);

  it('never cost the document its other keys in silence', () => {
    const property = fc.property(fc.constantFrom('title', 'note'), value, (key, text) => {
      const { frontmatter, problems } = read(key, text);
      if (problems.length === 0) expect(frontmatter).toMatchObject({ id: 'R-1', fields: { last: 'kept' } });
    });
    fc.assert(property, SEEDED);
  });

  it('are the title, unless they open as a YAML string does', () => {
    const property = fc.property(value, (text) => {
      fc.pre(!/^['"|>]/.test(text));
      expect(read('title', text).frontmatter.fields.title).toBe(text);
    });
    fc.assert(property, SEEDED);
  });

  it('mean what a strict reader takes for text', () => {
    const property = fc.property(value, (text) => {
      let strict = '';
      try {
        strict = load(`note: ${text}\nlast: kept\n`).note;
      } catch {}
      fc.pre(typeof strict === 'string' && strict !== '');
      expect(read('note', text).frontmatter.fields.note).toBe(strict);
    });
    fc.assert(property, SEEDED);
  });
});

it('a damaged template is filled or refused, and a value adds no key', () => {
  const text = '---\nid: {id}\ntitle: {title}\nlist: [{title}, b]\nmeta:\n  owner: "{title}"\n---\n\n## {title}\n';
  const property = fc.property(mutated(text, '{title}', '{other}', '---\n'), fc.boolean(), (template, strict) => {
    const fill = (title) => fillTemplate({ text: template }, new Map(Object.entries({ id: 'R-1', title })), strict);
    try {
      const filled = fill('x, injected: {id}');
      expect(filled).not.toContain('\uE000');
      expect(filled).not.toContain('injected: R-1');
      if (!/^[^:\n]*\{title\}/m.test(template.replace(/\n---\n.*/s, '')))
        expect(JSON.stringify(markdownFacts(filled).frontmatter?.fields ?? {})).not.toMatch(/"injected"/);
    } catch (error) {
      if (!(error instanceof ArqixError)) throw error;
    }
  });
  fc.assert(property, SEEDED);
});

it('a damaged spec is read without a crash, and shows no vector that it holds out', () => {
  const text = packageText('templates/loop/specs/slug.md');
  const property = fc.property(mutated(text, '```', '## ', 'FR-1', '"holdout": true', '//', '/*'), (spec) => {
    const { vectors, problems } = parseSpec(spec, 'specs/slug.md');
    for (const { line } of [...vectors, ...problems]) {
      expect(line).toBeGreaterThan(0);
      expect(line).toBeLessThanOrEqual(spec.split('\n').length);
    }
    const shown = withoutVectors(spec, ({ holdout }) => holdout);
    expect(parseSpec(shown, 'specs/slug.md').vectors.filter(({ holdout }) => holdout)).toEqual([]);
  });
  fc.assert(property, SEEDED);
});
