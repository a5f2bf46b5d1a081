import { describe, expect, it } from 'vitest';
import { EXAMPLE, exampleRepo } from '../../support/repo.ts';

// arqix:verifies REQ-DOC-06
describe('the catalog', () => {
  it('lists and reads in the shapes of 0.3', () => {
    const repo = exampleRepo();
    const entry = {
      file: EXAMPLE.requirement,
      id: EXAMPLE.id,
      kind: 'requirement',
      lang: 'en',
      title: 'Reject Expired Coupons',
    };
    expect(repo.json('doc list --kind requirement').documents).toEqual([entry]);
    expect(repo.must('doc list --kind story')).toBe('US-01-01-01\tuser-story\tPay with a Coupon\n');
    expect(repo.json('doc read PER-01')).toMatchObject({
      iri: 'arqix:personas/per-01',
      body: '\n## Shopper\n\nBuys things, and keeps coupons.',
    });
    expect(repo.json('doc read PER-1')).toMatchObject({
      status: 1,
      diagnostics: [{ code: 'DOC-001', message: expect.stringContaining('did you mean `PER-01`') }],
    });
  });

  it('searches whatever the letter case, and shows the text', () => {
    expect(exampleRepo().must('doc search', 'buys THINGS')).toBe(
      `${EXAMPLE.persona}:29: PER-01: Buys things, and keeps coupons.\n`,
    );
  });
});
