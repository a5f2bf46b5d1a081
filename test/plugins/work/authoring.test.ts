import { describe, expect, test } from 'vitest';
import { exampleRepo } from '../../support/repo.js';
import corpus from './fixtures/authoring-corpus.json' with { type: 'json' };

// arqix:verifies REQ-WORK-08
describe('the authoring warning', () => {
  test('finds every positive of the labelled corpus, and no near miss', () => {
    const repo = exampleRepo();
    const expected = [...corpus.positives, ...corpus.near_misses].flatMap(({ title, body, phrases = [] }, index) => {
      repo.write(`missions/m/tasks/WP${index + 10}.md`, `---\ntitle: ${title}\n---\n\n${body}\n`);
      return phrases.map((phrase) => [`WP${index + 10}`, phrase]);
    });
    const { warnings, trigger_set_version } = repo.json('work check m');
    expect(warnings.map(({ wp_id, matched_phrase }) => [wp_id, matched_phrase])).toEqual(expected);
    expect(trigger_set_version).toBe(corpus.trigger_set_version);
  });

  test('takes further triggers, and fails nothing even when strict or raised to an error', () => {
    const repo = exampleRepo().append(
      'arqix.toml',
      '\n[work]\npost-merge-triggers = ["in production"]\n[rules]\nWRK-008 = "error"\n',
    );
    const warnings = [
      { wp_id: 'WP01', matched_phrase: 'in production', criterion_excerpt: 'It *holds* in production' },
    ];
    expect(repo.json('work new m --title T --criterion', 'It *holds* in production')).toMatchObject({
      status: 0,
      warnings,
    });
    expect(repo.json('work check m --strict')).toMatchObject({ status: 0, warnings });
    expect(repo.json('lint --strict')).toMatchObject({
      status: 0,
      diagnostics: [
        { code: 'WRK-008', severity: 'warning', message: expect.stringContaining('post-merge obligations') },
      ],
    });
  });
});
