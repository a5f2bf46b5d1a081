import { expect, it } from 'vitest';
import { EXAMPLE, exampleRepo, Repo } from '../support/repo.ts';

it('a change policy that is not valid TOML stops the check, rather than allow everything', () => {
  const repo = new Repo({ 'arqix.toml': '[policies.change]\nallow = ["docs/"\n' });
  expect(repo.json('policy check src/a.ts')).toMatchObject({ status: 2, diagnostics: [{ code: 'CFG-001' }] });
});

it.each([
  'classname="checkout" name="refuses_an_expired_coupon"',
  'name="refuses_an_expired_coupon" classname="checkout"',
])('a failed test is an error, with the attributes as in %s', (attributes) => {
  const repo = exampleRepo({ 'junit.xml': `<testsuite><testcase ${attributes}><failure/></testcase></testsuite>` });
  expect(repo.json('trace coverage --results junit.xml')).toMatchObject({
    status: 1,
    requirements: [{ id: EXAMPLE.id, outcome: 'failed' }],
  });
});
