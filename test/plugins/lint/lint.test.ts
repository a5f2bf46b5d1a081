import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, plainRepo } from '../../support/repo.ts';

const { requirement, story, persona, source } = EXAMPLE;
const SENTENCE = 'When a coupon has expired, the checkout SHALL refuse it.';

// arqix:verifies REQ-LINT-03
describe('sentences', () => {
  const CASES = [
    ['When a coupon has expired, the checkout\nSHALL refuse it.', 'event-driven'],
    ['While open, when paid, the shop SHALL ship.', 'complex'],
    ['If the card fails, then the till SHALL\nNOT open.', 'unwanted-behaviour'],
    [
      'Where cash is taken, e.g. Euro notes, the till SHALL say "Thanks. Bye." in v1.2 of `a. MUST may`.',
      'optional-feature',
    ],
    ['While a sale runs, <!-- note --> the till SHALL hum.', 'state-driven'],
    ['Die Kasse SHALL\u00A0NOT Größen prüfen.', 'ubiquitous'],
    ['When banana SHALL stuff. Another sentence.', '', 'EARS-001', 'EARS-002'],
    ['If the card fails, the till SHALL beep.', '', 'EARS-002'],
    ['The till SHALL beep', '', 'EARS-002'],
    ['The till SHALL beep.\n\n- loudly', '', 'EARS-001'],
  ];

  it('are classified and judged however they wrap', () => {
    const repo = plainRepo({ 'docs/en/requirements/index.md': '# Requirements\n' });
    const { path } = repo.json('req new --title T --statement', SENTENCE);
    const template = repo.read(path);
    const files = CASES.map(([sentence], n) => {
      const own = (text) => text.replace(/(?<=req-)0001/gi, `000${n}`);
      repo.write(own(path), own(template).replace(SENTENCE, sentence));
      return own(path);
    });
    const [{ rows }, { diagnostics }] = [repo.json('report statements'), repo.json('lint')];
    const found = files.map((file, n) => [
      CASES[n][0],
      rows[n].pattern,
      ...diagnostics.filter((each) => each.file === file).map(({ code }) => code),
    ]);
    expect(found).toEqual(CASES);
    expect(diagnostics.every(({ file }) => files.includes(file))).toBe(true);
  });
});

// arqix:verifies REQ-LINT-01
describe('findings', () => {
  it('point at the value, and suggest the nearest name', () => {
    const repo = exampleRepo()
      .edit(story, 'has-persona', 'has-persnoa')
      .edit(persona, 'status: draft', 'status: darft');
    expect(repo.run('lint frontmatter').stdout.split('\n').slice(0, 2)).toEqual([
      expect.stringMatching(/PER-01-shopper.md:18:21: FM-008: error: .*did you mean `draft`\?$/),
      expect.stringMatching(/coupon.md:12:16: ONT-001: error: .*did you mean `arqix:properties\/has-persona`\?$/),
    ]);
    expect(repo.must('explain unknown-status')).toMatch(/^LNT-004[\s\S]*Bad[\s\S]*final[\s\S]*Good[\s\S]*active/);
  });

  it('check sources and claims wherever the file lies', () => {
    const repo = exampleRepo({ 'arqix.toml': '' }).edit(source, /sha256: .*/, 'sha256: aäääääääääää');
    repo.write('docs/note.md', '---\nid: note\n---\n<!-- arqix:claim supported-by="arqix:sources/none" -->\nText.\n');
    expect(repo.codes('lint frontmatter')).toEqual(['SRC-004', 'ONT-003']);
    expect(repo.json('trace scan').edges).toContainEqual(
      expect.objectContaining({ from: 'note', kind: 'supported-by', to: 'arqix:sources/none' }),
    );
    expect(repo.must('report snapshot')).toContain('source-catalog');
  });

  it('name each derivation cycle once, and only warn', () => {
    const deriving = (id, from) => [
      `docs/${id}.md`,
      `---\nid: ${id}\niri: arqix:x/${id}\ntriples:\n  - predicate: arqix:properties/derived-from\n    object: arqix:x/${from}\n---\n`,
    ];
    const repo = exampleRepo(
      Object.fromEntries([deriving('A', 'B'), deriving('B', 'A'), deriving('C', 'C'), deriving('D', 'A')]),
    );
    const { status, diagnostics } = repo.json('lint');
    expect([status, ...diagnostics.map(({ message }) => message.split(';')[0])]).toEqual([
      0,
      'A, B derive from each other',
      'C derives from itself',
    ]);
  });

  it("follow subclasses, and let the repository's own term win", () => {
    const term = (range) =>
      `---\niri: arqix:properties/has-requirement\nrdf:\n  type: rdf:Property\nrdfs:\n  range: arqix:classes/${range}\n---\n`;
    expect(exampleRepo({ 'docs/term.md': term('planning-artefact') }).codes('lint')).toEqual([]);
    expect(exampleRepo({ 'docs/term.md': term('constraint') }).codes('lint')).toEqual(['ONT-007']);
  });

  it('read an id-pattern in the dialect of 0.3, and stop one that backtracks without end', () => {
    const patterned = (pattern) => exampleRepo().append('arqix.toml', `[kinds.persona]\nid-pattern = '${pattern}'\n`);
    expect(patterned('(?i)\\Aper-(?P<seq>[[:digit:]]+)\\z').codes('lint')).toEqual([]);
    expect(patterned('(').codes('lint')).toEqual(['LNT-006']);
    const endless = patterned('^(a+)+$').edit(persona, 'id: PER-01', `id: ${'a'.repeat(60)}b`);
    expect(endless.json('lint')).toMatchObject({ status: 2, diagnostics: [{ file: 'arqix.toml', line: 7 }] });
  });

  it('couple stories only under story-driven', () => {
    const repo = exampleRepo().edit(requirement, /triples:[\s\S]*?\n\n/, 'triples: []\n\n');
    expect(repo.codes('lint requirements')).toEqual(['REQ-LNK-001', 'REQ-LNK-005']);
    expect(repo.append('arqix.toml', '[process]\nmodules = []\n').codes('lint requirements')).toEqual([]);
  });
});

// arqix:verifies REQ-LINT-02
describe('grading', () => {
  it('lets warnings pass unless strict, and follows [rules] and the kind', () => {
    const repo = exampleRepo().edit(requirement, 'SHALL', 'SHOULD');
    expect([repo.run('lint').status, repo.run('lint --strict').status]).toEqual([0, 1]);
    expect(repo.append('arqix.toml', '[rules]\nkeyword-fits-kind = "error"\n').run('lint').status).toBe(1);
    expect(repo.append('arqix.toml', '[kinds.req.rules]\nEARS-005 = "off"\n').codes('lint')).toEqual([]);
  });

  it('suppresses only with a reason, in the body, the frontmatter and code', () => {
    const repo = exampleRepo({
      'A.java': 'class A {\n  // arqix:disable-next-line TRC-002 -- generated\n  @Test\n  void a() {}\n}\n',
    });
    repo.edit(
      requirement,
      SENTENCE,
      `<!-- arqix:disable-next-line EARS-005 -- agreed -->\n\n${SENTENCE.replace('SHALL', 'SHOULD')}`,
    );
    repo.edit(persona, '  lang: en', '  # arqix:disable-next-line FMT-006 -- a quotation\n  lang: fr');
    repo.append(source, '\n<!-- arqix:disable broken-link -- the site has it -->\n\nText.\n\n[a](a.html)\n');
    expect(repo.codes('lint')).toEqual([]);
    expect(repo.edit(requirement, ' -- agreed', '').codes('lint')).toEqual(['SUP-001', 'EARS-005']);
  });

  it('mends what is safe, in other files too', () => {
    const repo = exampleRepo();
    const clean = repo.tree();
    repo
      .edit(story, '\n      - arqix:requirements/req-01-01-01-01', '')
      .edit(persona, 'slug: shopper\n', '')
      .edit(persona, 'title:', 'slug: wrong \ntitle:');
    const broken = repo.tree();
    expect(repo.json('lint --fix --dry-run').fixed.sort()).toEqual([persona, story]);
    expect(repo.tree()).toEqual(broken);
    expect(repo.json('lint --fix')).toMatchObject({ status: 0, diagnostics: [] });
    expect(repo.tree()).toEqual(clean);
  });
});
