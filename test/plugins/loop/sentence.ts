// A project whose requirements are one sentence each, with scripted authors of tests and of code.
import { plainRepo } from '../../support/repo.js';
import { coupon, HONEST, inOneProcess, loopToml, withAgent, writes } from './support.js';

export const ID = 'REQ-0001';
export const VISIBLE = 'test/expiry.test.mjs';
export const HELD_OUT = 'test/expiry.holdout.test.mjs';

export function testFile(tests, { id = ID, from = 'coupon', name = 'accepts' } = {}) {
  const head = `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { ${name} } from '../src/${from}.mjs';\n`;
  const one = ([title, body]) => `\n// arqix:verifies ${id}\ntest('${title}', () => {\n  ${body}\n});\n`;
  return head + Object.entries(tests).map(one).join('');
}

export const asserts = (expires, today, expected) =>
  `assert.equal(accepts({ expires: '${expires}' }, '${today}'), ${expected});`;

export const TESTS = {
  [VISIBLE]: testFile({
    'refuses an expired coupon': asserts('2026-03-01', '2026-04-17', false),
    'takes a fresh one': asserts('2026-09-30', '2026-04-17', true),
  }),
  [HELD_OUT]: testFile({
    'refuses one of last year': asserts('2031-12-31', '2032-01-01', false),
    'takes one of next year': asserts('2033-01-01', '2032-12-31', true),
  }),
};

export const writesAll = (files) =>
  Object.entries(files)
    .map(([file, text]) => writes(file, text))
    .join('\n');

/** The agent `both` writes tests when it is asked for them, and else code. */
export function sentenceRepo({
  author = writesAll(TESTS),
  coder = writes('src/coupon.mjs', HONEST),
  files = {},
  loop = '',
  isolatesFiles = false,
} = {}) {
  const repo = plainRepo({
    'src/coupon.mjs': coupon('return true;'),
    'test/old.test.mjs': testFile({ 'takes one on its last day': asserts('2026-05-05', '2026-05-05', true) }).replace(
      /verifies \S+/,
      'no-requirement',
    ),
    ...files,
  });
  const command = '["node", "--test", "--test-reporter=junit", "--test-reporter-destination={results}"]';
  const toml = repo.read('arqix.toml').replace(/^\[tests\]\n(.+\n)*/m, '');
  repo.write(
    'arqix.toml',
    `${toml}\n[tests]\ncommand = ${command}\n\n${loopToml(loop)}[loop.routes]\ncodegen = ["agent:both"]\n`,
  );
  if (!isolatesFiles) inOneProcess(repo);
  withAgent(repo, 'both', `if (prompt.includes('Write the tests for')) {\n${author}\n} else {\n${coder}\n}`);
  repo.must('report snapshot');
  repo.commit();
  repo.must(
    'req new --title',
    'Reject expired coupons',
    '--statement',
    'When a coupon has expired, the checkout SHALL refuse it.',
  );
  return repo;
}
