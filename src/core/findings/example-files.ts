/** Files of templates/example-repository, on which the examples of rules play. */
export const EXAMPLE_FILES = {
  config: 'arqix.toml',
  requirement: 'docs/en/architecture/req/REQ-01-01-01-01-reject-expired-coupons.md',
  story: 'docs/en/architecture/stories/US-01-01-01-pay-with-a-coupon.md',
  persona: 'docs/en/architecture/personas/PER-01-shopper.md',
  source: 'docs/en/sources/SRC-0001.md',
  test: 'tests/checkout.rs',
  page: 'docs/guide.md',
} as const;
