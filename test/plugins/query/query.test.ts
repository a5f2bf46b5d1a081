import { parse } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, plainRepo } from '../../support/repo.js';

const SECOND = 'docs/en/architecture/req/REQ-01-01-01-02-second.md';

function repoWithUntestedRequirement() {
  const repo = exampleRepo();
  const text = repo.read(EXAMPLE.requirement).replaceAll('01-01-01-01', '01-01-01-02');
  return repo.write(SECOND, text.replace('Reject Expired Coupons', `'=1+1 "Größe" \\ <b>'`).replace('high', 'low'));
}

// arqix:verifies REQ-QUERY-01
describe('doc query', () => {
  it('filters by kind, lifecycle and links, to an id, an IRI or a prefix', () => {
    const repo = exampleRepo();
    const ids = (line) => repo.json(`doc query ${line}`).documents.map(({ id }) => id);
    expect(repo.must('doc query --kind requirement')).toBe(`${EXAMPLE.id}\trequirement\t${EXAMPLE.requirement}\n`);
    expect(ids('--kind story --lifecycle done')).toEqual(['US-01-01-01']);
    expect(ids('--kind story --lifecycle draft')).toEqual([]);
    expect(ids('--edge derived-from=US-01-01-01')).toEqual([EXAMPLE.id]);
    expect(ids('--edge derived-from=US-01-01-01 --edge has-persona=*')).toEqual([]);
    expect(repo.json('doc query --edge supported-by=arqix:sources/*').documents).toMatchObject([
      { id: 'US-01-01-01', edges: [{ predicate: 'arqix:properties/supported-by', object: 'arqix:sources/src-0001' }] },
    ]);
  });

  it.each([
    ['--kind reqirement', 'did you mean `requirement`'],
    ['--edge derived-form=*', 'did you mean `derived-from`'],
    ['--edge derived-from', 'PROPERTY=TARGET'],
  ])('refuses %s', (flags, message) => {
    expect(exampleRepo().run(`doc query ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

// arqix:verifies REQ-QUERY-02
describe('query', () => {
  it('finds untested requirements, with names as documents spell them, and keeps text as text', () => {
    const repo = repoWithUntestedRequirement();
    const sparql = `SELECT ?r ?title ?line ?note {
      ?r a arqix:classes/requirement; prop:title ?title; prop:line ?line. # arqix:no/name
      ?r arqix:properties/derived-from/<arqix:properties/has-persona> arqix:personas/per-01.
      BIND("arqix:kept/as-is" AS ?note) FILTER NOT EXISTS { ?marker prop:verifies ?r } }`;
    expect(repo.json('query', sparql).rows).toEqual([
      { r: 'arqix:requirements/req-01-01-01-02', title: '=1+1 "Größe" \\ <b>', line: 2, note: 'arqix:kept/as-is' },
    ]);
    repo.write('q.rq', `\uFEFF${sparql.replaceAll('\n', '\r\n')}`);
    expect(repo.must('query --file q.rq --format csv').split('\n')[1]).toContain(`"'=1+1 ""Größe"" \\ <b>"`);
  });

  it('reaches claims and markers, and answers ASK and CONSTRUCT', () => {
    const repo = exampleRepo().edit(EXAMPLE.test, '#[test]', '#[test]\n#[ignore]');
    const claims = 'SELECT ?id ?confidence { ?c prop:cites/prop:id ?id; prop:confidence ?confidence }';
    expect(repo.must('query', claims)).toBe('id        confidence\nSRC-0001  high\n(1 row)\n');
    expect(repo.must('query', 'ASK { ?m prop:verifies ?r }')).toBe('false\n');
    expect(repo.json('query', 'CONSTRUCT { ?r <urn:x> ?t } { ?m prop:plans ?r; prop:test ?t }').rows).toEqual([
      { subject: 'arqix:requirements/req-01-01-01-01', predicate: 'urn:x', object: 'refuses_an_expired_coupon' },
    ]);
  });

  it('reaches loop runs', () => {
    const repo = plainRepo();
    repo.must('loop init --example');
    const { run, iterations } = repo.json('loop run slug');
    const sparql = `SELECT DISTINCT ?id ?ending ?iterations ?stale {
      ?run a class:run; prop:id ?id; prop:ending ?ending; prop:iterations ?iterations; prop:stale ?stale;
        prop:targets/a class:spec-requirement }`;
    expect(repo.json('query', sparql).rows).toEqual([{ id: run, ending: 'Succeeded', iterations, stale: false }]);
  });

  it('refuses an update, names the line of a mistake, and stops a runaway', () => {
    const repo = exampleRepo({ 'q.rq': 'SELECT ?x {\n  ?x a nope:thing\n}' });
    const failure = (message) => ({ status: 2, stderr: expect.stringContaining(message) });
    expect(repo.run('query', 'PREFIX x: <urn:x#> DELETE WHERE { ?s ?p ?o }')).toMatchObject(failure('only read'));
    expect(repo.run('query --file q.rq')).toMatchObject(failure('q.rq:2'));
    repo.append('arqix.toml', '[graph]\nquery-seconds = 0.2\n');
    const endless = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c. ?d ?e ?f. ?g ?h ?i. ?j ?k ?l. ?m ?o ?p. ?q ?r ?s }';
    expect(repo.run('query', endless)).toMatchObject(failure('stopped after 0.2 s'));
  });
});

// arqix:verifies REQ-QUERY-04
describe('graph export', () => {
  const triples = (text, format) => parse(text, { format }).map(String).sort();

  it('writes one graph in three formats, whatever the line ends', () => {
    const repo = repoWithUntestedRequirement().write('docs/ä #[1] 100%.md', '# No id\n');
    repo.edit(
      SECOND,
      'triples:',
      'triples:\n  - {predicate: skos:closeMatch, object: ["https://example.org/a b#c#d", free text]}',
    );
    repo.append('arqix.toml', '[graph]\nbase-iri = "https://example.org/shop/"\n');
    const turtle = repo.must('graph export');
    const expected = triples(turtle, 'ttl');
    expect(expected).toContain(
      '<https://example.org/shop/requirements/req-01-01-01-01> <urn:arqix:properties/derived-from> <https://example.org/shop/user-stories/us-01-01-01>',
    );
    expect(triples(repo.must('graph export --format nquads'), 'nq')).toEqual(expected);
    repo.must('graph export --out graph.jsonld');
    expect(triples(repo.read('graph.jsonld'), 'jsonld')).toEqual(expected);
    repo.write(EXAMPLE.story, `\uFEFF${repo.read(EXAMPLE.story).replaceAll('\n', '\r\n')}`);
    expect(repo.must('graph export')).toBe(turtle);
  });

  it('writes nothing on a dry run, or over a document', () => {
    const repo = exampleRepo();
    const before = repo.tree();
    expect(repo.must('graph export --out graph.ttl --dry-run')).toContain('would write graph.ttl');
    expect(repo.run('graph export --out', EXAMPLE.story).status).toBe(2);
    expect(repo.tree()).toEqual(before);
  });
});

// arqix:verifies REQ-QUERY-03
describe('saved queries', () => {
  const saved = `
[queries.low]
sparql = "SELECT ?id { ?r field:priority 'low'; prop:id ?id }"
rule = "TEAM-001"
message = "{id} has low priority"
report = "What can wait?"

[queries.claims]
file = "claims.rq"
rule = "TEAM-002"
severity = "warning"
`;

  it('are lint rules and report units', () => {
    const repo = repoWithUntestedRequirement()
      .append('arqix.toml', saved)
      .write('claims.rq', 'SELECT ?c { ?c a class:claim }');
    expect(repo.json('lint run')).toMatchObject({
      status: 1,
      diagnostics: [
        { code: 'TEAM-001', severity: 'error', file: SECOND, line: 2, message: 'REQ-01-01-01-02 has low priority' },
        { code: 'TEAM-002', severity: 'warning', file: EXAMPLE.story, line: 43 },
      ],
    });
    repo.must('report snapshot');
    expect(repo.read('docs/en/reports/units/query-low.md')).toContain(
      '# What can wait?\n\n| id |\n| --- |\n| REQ-01-01-01-02 |\n',
    );
    repo.edit(SECOND, 'priority: low', 'priority: high');
    expect(repo.run('report snapshot --check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('query-low.md'),
    });
  });

  it('stop the gate when they are broken', () => {
    const repo = exampleRepo({ 'claims.rq': 'SELECT' }).append('arqix.toml', saved);
    expect(repo.run('verify')).toMatchObject({ status: 2, stdout: expect.stringContaining('claims.rq:1') });
  });
});
