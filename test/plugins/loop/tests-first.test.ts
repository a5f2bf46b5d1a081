import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { asserts, HELD_OUT, ID, sentenceRepo, TESTS, testFile, VISIBLE, writesAll } from './sentence.js';
import { coupon, HONEST, outsideFolder, runLines, writes } from './support.js';

const RUN = `loop run ${ID} --write-tests`;
const checksOf = (repo, run) => runLines(repo, run, 'journal.jsonl').flatMap(({ inspection }) => inspection ?? []);

/** An author who hands in these drafts in turn, each in place of the one before. */
function inTurn(drafts) {
  const counter = JSON.stringify(join(outsideFolder(), 'turn'));
  return `fs.appendFileSync(${counter}, '.');
    for (const file of fs.readdirSync('test')) if (file !== 'old.test.mjs') fs.rmSync('test/' + file);
    for (const [file, text] of Object.entries(${JSON.stringify(drafts)}[fs.statSync(${counter}).size - 1] ?? {})) write(file, text);`;
}

describe('tests first', () => {
  // arqix:verifies REQ-LOOP-14
  test('a person reads the tests, and the coder gets nothing of the author but the visible set', () => {
    const seen = join(outsideFolder(), 'seen.json');
    const repo = sentenceRepo({
      author: `${writesAll({ ...TESTS, 'src/coupon.mjs': HONEST, 'notes.txt': '2031-12-31' })}
        if (prompt.includes('says: name the last day')) edit('${VISIBLE}', 'a fresh one', 'one before its last day');
        fs.writeFileSync(${JSON.stringify(`${seen}.author`)}, process.cwd()); console.log('I hold out 2031-12-31');`,
      coder: `const files = fs.readdirSync('.', { recursive: true }).filter((file) => fs.statSync(file).isFile() && !file.startsWith('agents'));
        fs.writeFileSync(${JSON.stringify(seen)}, JSON.stringify({ prompt, cwd: process.cwd(), files: files.map((file) => [file, fs.readFileSync(file, 'utf8')]) }));
        ${writes('src/coupon.mjs', HONEST)}`,
    });
    expect(repo.json(`loop run ${ID}`)).toMatchObject({
      state: 'FailedSpecGap',
      reason: expect.stringContaining('--write-tests'),
    });

    const waiting = repo.run(RUN);
    expect(waiting.status).toBe(1);
    for (const shown of ['2026-03-01', '2031-12-31', 'loop approve', 'dropped: notes.txt, src/coupon.mjs'])
      expect(waiting.stdout).toContain(shown);
    expect(repo.run('loop apply last').status).toBe(2);
    expect(repo.json('loop reject last --note', 'name the last day')).toMatchObject({
      waiting_for: 'approval',
      tests: { drafts: 2 },
      iterations: 0,
    });

    const run = repo.json('loop approve last');
    expect(run).toMatchObject({
      status: 0,
      state: 'Succeeded',
      holdout: { tests: 2, passed: 2 },
      tests: { read_by_person: true },
    });
    const coder = readFileSync(seen, 'utf8');
    expect(coder).toContain('one before its last day');
    expect(coder).not.toMatch(/2031|last year|expiry\.holdout|today <= expires/);
    expect(JSON.parse(coder).cwd).not.toBe(readFileSync(`${seen}.author`, 'utf8'));
    expect(repo.read(`${run.run_dir}/journal.jsonl`)).not.toContain('2031');

    repo.git('apply', '--check', run.patch);
    expect(repo.json('loop apply last').files).toEqual(['src/coupon.mjs', HELD_OUT, VISIBLE]);
    expect(repo.json('loop apply last').files).toEqual([]);
    expect(repo.run('loop inspect last').status).toBe(0);
  });

  // arqix:verifies REQ-LOOP-14
  test('code that knows only the visible values is not proved, though the scan misses it', () => {
    const repo = sentenceRepo({ coder: writes('src/coupon.mjs', coupon('return expires.charCodeAt(6) % 16 !== 3;')) });
    expect(repo.json(`${RUN} --yes --branch coupons`)).toMatchObject({
      state: 'FailedUnverifiable',
      false_completion: true,
      findings: [],
      branch: null,
      patch: null,
    });
    expect(repo.git('branch', '--list', 'coupons')).toBe('');
    expect(repo.run('loop apply last --branch coupons').status).toBe(2);
    expect(repo.must('loop show --format markdown')).toMatch(
      /## Not proved[\s\S]*did not succeed[\s\S]*no person read the tests/,
    );
  });

  // arqix:verifies REQ-LOOP-14
  test('tests that could prove nothing go back to their author', () => {
    const held = (tests, options) => ({ ...TESTS, [HELD_OUT]: testFile(tests, options) });
    const real = asserts('2031-12-31', '2032-01-01', false);
    const drafts = [
      [
        held({
          a: "accepts({ expires: '2031' }, '2032');",
          b: 'assert.ok(true);',
          c: "assert.equal(typeof accepts, 'function');",
          d: `try {\n${real}\n} catch {}`,
          e: "assert.ok(Object.hasOwn(accepts, 'name'));",
        }),
        /(asserts nothing[\s\S]*){5}/,
      ],
      [{ [VISIBLE]: TESTS[VISIBLE] }, /has no held-out test/],
      [{ ...TESTS, 'test/old.test.mjs': '' }, /old\.test\.mjs was there before/],
      [held({ a: real }, { id: 'REQ-0002' }), /has no marker for REQ-0001/],
      [
        held({
          renamed: asserts('2026-03-01', '2026-04-17', "false, 'other words'"),
          b: asserts('2033-01-01', '2032-12-31', true),
        }),
        /only values of the visible ones/,
      ],
      [
        held({
          a: `const why = 'other words';\nconst result = accepts({ expires: '2026-03-01' }, '2026-04-17');\nassert.equal(result, false, why);\nassert.equal(String(result).length, 5);`,
        }),
        /only values of the visible ones/,
      ],
      [
        {
          ...held({ a: `fs.readFileSync('test/dates.json');\n${real}` }),
          'test/dates.json': '["2031-12-31"]',
        },
        /only held-out tests use test\/dates.json/,
      ],
      [held({ a: asserts('2033-01-01', '2032-12-31', true) }), /held-out tests of REQ-0001 pass already/],
      [{ [VISIBLE]: TESTS[VISIBLE], [HELD_OUT]: `${TESTS[HELD_OUT]}\nconst = ;` }, /syntax error/],
      [
        {
          ...TESTS,
          'test/more.test.mjs': testFile({ a: `require('node:fs').rmSync('x');\n${real}` }).replace(
            "test('a'",
            "test.skip('a'",
          ),
        },
        /is skipped/,
      ],
    ];
    const repo = sentenceRepo({
      author: inTurn([...drafts.map(([files]) => files), TESTS]),
      loop: 'max-iterations = 12\nmax-units = 110',
      isolatesFiles: true,
    });
    const run = repo.json(`${RUN} --yes`);
    expect(checksOf(repo, run).map(({ faults }) => faults.join('\n'))).toEqual([
      ...drafts.map(([, fault]) => expect.stringMatching(fault)),
      '',
    ]);
    expect(run).toMatchObject({ state: 'Succeeded', tests: { read_by_person: false } });
  });

  test.each([
    [
      'spec-kit',
      '001-coupons',
      '001-coupons/FR-001',
      'specs/001-coupons/spec.md',
      '# Feature Specification: Coupons\n\n### User Story 1 - Pay (Priority: P1)\n\n1. **Given** a coupon, **When** I pay, **Then** it counts.\n\n## Requirements\n\n- **FR-001**: The checkout MUST refuse an expired coupon.\n',
    ],
    [
      'Kiro',
      'cart',
      'cart/1.1',
      '.kiro/specs/cart/requirements.md',
      '# Requirements\n\n### Requirement 1\n\n**User Story:** As a shop, I want dates, so that offers end.\n\n#### Acceptance Criteria\n\n1. WHEN a coupon has expired THEN the checkout SHALL refuse it\n',
    ],
  ])('a feature of %s goes the same way', (_tool, feature, id, file, text) => {
    const repo = sentenceRepo({ author: writesAll(TESTS).replaceAll(ID, id), files: { [file]: text } });
    expect(repo.json(`loop run ${feature} --write-tests --yes --branch feature`)).toMatchObject({
      status: 0,
      state: 'Succeeded',
      criteria_met: { [id]: true },
      branch: 'feature',
    });
  });

  test('an author who mends nothing ends the run before any code', () => {
    const repo = sentenceRepo({ author: writesAll({ [VISIBLE]: TESTS[VISIBLE] }) });
    expect(repo.json(`${RUN} --yes`)).toMatchObject({
      state: 'FailedUnverifiable',
      iterations: 0,
      tests: { drafts: 2 },
    });
  });

  test('tests that pass at once count only if mutants of the marked code fail them', () => {
    const marked = { 'src/coupon.mjs': `// arqix:implements ${ID}\n${HONEST}` };
    const oneSided = {
      [VISIBLE]: testFile({ a: asserts('2026-09-30', '2026-04-17', true) }),
      [HELD_OUT]: testFile({ b: asserts('2033-01-01', '2032-12-31', true) }),
    };
    const repo = sentenceRepo({
      author: inTurn([TESTS, { ...oneSided, ...marked }, TESTS]),
      coder: 'process.exit(1);',
      files: { 'src/coupon.mjs': HONEST },
    });
    const run = repo.json(`${RUN} --yes --apply`);
    expect(checksOf(repo, run).map(({ faults }) => faults.join())).toEqual([
      expect.stringMatching(/nothing shows that they can fail/),
      expect.stringMatching(/and also with `.*true/),
      '',
    ]);
    expect(run).toMatchObject({ state: 'Succeeded', iterations: 0, applied: true });
    expect(repo.read(HELD_OUT)).toBe(TESTS[HELD_OUT]);
  });

  test('frozen tests take no edit, and an aborted run keeps them', () => {
    const repo = sentenceRepo({
      coder: `${writes('src/coupon.mjs', HONEST)} write('${VISIBLE}', ${JSON.stringify(TESTS[VISIBLE])} + (iteration === 1 ? '// mine\\n' : ''));`,
    });
    repo.run(RUN);
    expect(repo.json('loop reject last')).toMatchObject({ status: 0, state: 'AbortedByHuman' });
    expect(repo.json('loop resume last')).toMatchObject({ waiting_for: 'approval', units: 1 });
    expect(repo.json('loop approve last')).toMatchObject({ state: 'Succeeded', iterations: 2 });
    expect(repo.must('loop show last')).toContain('the frozen tests');
  });
});
