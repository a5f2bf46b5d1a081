import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../../support/repo.js';
import { HONEST, quickTracedRepo, specRepo, withAgent, writes } from '../../loop/support.js';
import { brokenLinks, built, wordsOf } from './support.js';

const filesWith = (site, pattern) => Object.keys(site).filter((file) => pattern.test(site[file] + file));
const runOf = (site) => wordsOf(site[Object.keys(site).find((file) => file.startsWith('run/'))]);

// arqix:verifies REQ-SITE-05
describe('what is withheld', () => {
  it('covers excluded documents, of which the catalogue shows only the opening', () => {
    const repo = exampleRepo().append(
      'arqix.toml',
      '[policies.publish]\nexclude = ["architecture/stories", "architecture/personas"]\n',
    );
    const site = built(repo.write('.gitignore', 'sources/coupon-terms.txt\n'));
    expect(filesWith(site, /US-01-01-01|Pay with a Coupon|PER-01|30 days/)).toEqual([]);
    expect(brokenLinks(site)).toEqual([]);
    const catalogued = built(repo.append('arqix.toml', 'specification-catalogue = true\n'));
    expect(wordsOf(catalogued['doc/US-01-01-01.html'])).toMatch(/As a shopper.*refuses_an_expired_coupon/);
    expect(filesWith(catalogued, /PER-01|30 days/)).toEqual([]);
  });

  it('covers the holdout vectors of a spec, on its page and in its run', () => {
    const repo = specRepo();
    const spec = Object.keys(repo.tree()).find((file) => /slug.*\.md$/.test(file));
    repo
      .write(spec, `---\nid: EX1\nrdf: {type: [arqix:classes/spec]}\n---\n${repo.read(spec)}`)
      .edit(spec, 'ole-ano-2030', 'never-met');
    repo.write('docs/index.md', '# Slugs\n').run('loop run slug');
    const site = built(repo);
    expect(wordsOf(site['doc/EX1.html'])).toMatch(/AT-4 punctuation.*Loop runs/);
    expect(runOf(site)).toMatch(
      /FailedUnverifiable .*3 of 6 Iterations .*0 of 1 Held-out.*AT-3 accents FR-2 failed failed passed passed/,
    );
    expect(runOf(site)).toContain("+ plainText = plainText.normalize('NFD')");
    expect(filesWith({ ...site, graph: repo.must('report graph') }, /AT-5|Olé|never-met|ole-ano/)).toEqual([]);
    expect(brokenLinks(site)).toEqual([]);
  });

  it('covers a vector that was held out after a run, even under another name', () => {
    const repo = specRepo();
    const spec = Object.keys(repo.tree()).find((file) => /slug.*\.md$/.test(file));
    const id = repo.json('loop run slug').run_dir.split('/').at(-1);
    const vector = JSON.parse(/\{.*"AT-3.*\}/.exec(repo.read(spec))[0]);
    const secrets = new RegExp(`AT-3 accents|${vector.expected}`);
    const before = built(repo);
    expect(runOf(before)).toMatch(secrets);
    expect(runOf(before)).toContain(id);
    for (const name of [vector.name, 'AT-9 other']) {
      const site = built(repo.edit(spec, /\{.*"AT-3.*\}/, JSON.stringify({ ...vector, name, holdout: true })));
      expect(filesWith(site, secrets)).toEqual([]);
      expect(runOf(site)).toMatch(/Succeeded .*AT-4 .*are not published/);
    }
  });

  it('covers a held-out file that an agent touched', () => {
    const repo = quickTracedRepo();
    const hidden = Object.keys(repo.tree()).find((file) => /hidden\.test/.test(file));
    withAgent(repo, 'nosy', writes(hidden, '// tampered\n')).run(`loop run ${EXAMPLE.id} --provider agent:nosy`);
    const site = built(repo);
    expect(runOf(site)).toMatch(/Failed.*are not published/);
    expect(filesWith(site, /hidden\.test|tampered|year before/)).toEqual([]);
  });

  it('leaves a gap among visible vectors in view, and only counts one with the holdout', () => {
    const repo = specRepo();
    const spec = Object.keys(repo.tree()).find((file) => /slug.*\.md$/.test(file));
    for (const [name, rival] of [
      ['AT-1', 'AT-7'],
      ['AT-5', 'AT-8'],
    ]) {
      const withRival = (line) =>
        `${JSON.stringify({ ...JSON.parse(line), name: rival, expected: 'other' })},\n${line}`;
      repo.edit(spec, new RegExp(`\\{.*"${name}.*\\}`), withRival);
    }
    repo.run('loop run slug');
    const site = built(repo);
    expect(runOf(site)).toMatch(/FailedSpecGap AT-7 and AT-1 want different results.* 1 more gap/);
    expect(filesWith(site, /AT-5|AT-8/)).toEqual([]);
  });

  it('is withheld by every other output for readers', () => {
    const repo = specRepo();
    const spec = Object.keys(repo.tree()).find((file) => /slug.*\.md$/.test(file));
    const kept = { 'docs/kept/cases.md': '# never-met\n', 'docs/kept/rows.csv': 'never-met\n' };
    repo
      .writeAll({ ...kept, 'docs/index.md': '# Slugs\n<!-- arqix:include kept/cases.md -->\n' })
      .write('docs/slug.md', `---\nid: EX1\nrdf: {type: [arqix:classes/spec]}\n---\n${repo.read(spec)}`)
      .remove(spec)
      .write('pandoc.sh', 'for word; do [ "$last" = -o ] && echo pdf > "$word"; last=$word; done\n')
      .write('arqix.toml', '[loop]\nholdout = ["docs/kept"]\n[policies.publish]\nsite-command = "true"\n')
      .append('arqix.toml', '[policies.render]\npdf-command = "sh pandoc.sh"\n');
    for (const command of ['report knowledge', 'assemble build', 'publish site', 'render pdf --out all.pdf']) {
      const before = repo.tree();
      repo.must(command);
      const written = Object.fromEntries(Object.entries(repo.tree()).filter(([file]) => !(file in before)));
      expect(filesWith(written, /AT-4/), command).toHaveLength(1);
      expect(filesWith(written, /AT-5|ole-ano|never-met|rows\./), command).toEqual([]);
    }
  });

  it('covers held-out test files, and runs and the board where they are switched off', () => {
    const repo = withAgent(quickTracedRepo(), 'honest', writes('src/coupon.mjs', HONEST));
    repo.must(`loop run ${EXAMPLE.id} --provider agent:honest`);
    repo
      .write(
        'docs/en/index.md',
        '<!-- arqix:include reports/units/test-to-requirement.md -->\n[all](reports/trace/matrix.csv)\n',
      )
      .must('report snapshot');
    expect(repo.read('docs/en/reports/units/test-to-requirement.md')).toContain('year before');
    repo.must('work new coupons --title', '<b>Check dates</b>');
    const site = built(repo);
    expect(wordsOf(site[`doc/${EXAMPLE.id}.html`])).toMatch(/a held-out test .*Loop runs .*Succeeded/);
    expect(wordsOf(site['board.html'])).toMatch(/0 of 1 finished Planned 1 WP01 <b>Check dates<\/b>/);
    expect(filesWith({ ...site, graph: repo.must('report graph') }, /hidden\.test|year before/)).toEqual([]);
    expect(brokenLinks(site)).toEqual([]);
    expect(filesWith(site, /Check dates|today &lt;= expires/)).toHaveLength(3);
    expect(
      filesWith(
        built(repo.append('arqix.toml', '[site]\nruns = false\nboard = false\n')),
        /Check dates|today &lt;= expires/,
      ),
    ).toEqual([]);
  });
});
