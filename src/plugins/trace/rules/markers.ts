import { memoized } from '../../../core/collections.js';
import type { Corpus, PlacedMarker } from '../../../core/corpus/corpus.js';
import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { at } from '../../../core/findings/finding.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { pluginGraph } from '../../../core/graph/edges.js';
import { oneSidedStoryLinks } from '../../../core/graph/story-links.js';
import { featureAt } from '../../../core/items/tools/folders.js';
import { takesTests } from '../../../core/items/tools/testable.js';
import { suggester } from '../../../core/text/suggest.js';

const groups = ['markers'];
const file = EXAMPLE_FILES.test;
const good = '// arqix:verifies REQ-01-01-01-01';

const shapeOf = (id: string): string => id.replace(/\d/g, '0');

/** Markers whose target is nothing that they can name, and whether it at least looks like a requirement's id. */
const badTargets = memoized(async (corpus: Corpus): Promise<(PlacedMarker & { wellFormed: boolean })[]> => {
  const suspects = corpus.markers.filter(({ verb, target }) => {
    const document = corpus.byId(target);
    return !document || (verb !== 'implements' && !takesTests(document));
  });
  if (suspects.length === 0) return [];
  const added = new Set((await pluginGraph(corpus)).nodes.map(({ id }) => id));
  const shapes = new Set(['REQ-00-00-00-00', ...corpus.requirements.map(({ id }) => shapeOf(id))]);
  if (!corpus.config.modules.includes('story-driven')) shapes.add('REQ-0000');
  return suspects
    .filter(({ target }) => !added.has(target))
    .map((marker) => ({ ...marker, wellFormed: shapes.has(shapeOf(marker.target)) }));
});

const suggesterOf = memoized(({ requirements }: Corpus) => suggester(() => requirements.map(({ id }) => id)));

function suggestion(corpus: Corpus, target: string): string {
  return suggesterOf(corpus)(target, '`arqix doc list --kind requirement` lists the ids');
}

export const markerRules: Rule[] = [
  defineRule({
    id: 'TRC-001',
    name: 'unknown-target',
    severity: 'error',
    groups: [...groups, 'trace-scan', 'lost-requirements'],
    why: 'A marker must name a requirement that exists. `implements` may name any document.',
    example: { file, good, bad: '// arqix:verifies REQ-01-01-01-10' },
    async check(corpus, report) {
      for (const marker of (await badTargets(corpus)).filter(
        ({ wellFormed, verb }) => wellFormed || verb === 'implements',
      )) {
        report(marker, `there is no requirement ${marker.target}${suggestion(corpus, marker.target)}`);
      }
    },
  }),
  defineRule({
    id: 'TRC-004',
    name: 'malformed-target',
    severity: 'error',
    groups: [...groups, 'trace-scan'],
    why: "What `verifies` or `plans` names must have the form of a requirement's id.",
    example: { file, good, bad: '// arqix:verifies coupons' },
    async check(corpus, report) {
      for (const marker of (await badTargets(corpus)).filter(
        ({ wellFormed, verb }) => !wellFormed && verb !== 'implements',
      )) {
        report(marker, `\`${marker.target}\` is not the id of a requirement${suggestion(corpus, marker.target)}`);
      }
    },
  }),
  defineRule({
    id: 'TRC-006',
    name: 'one-sided-trace',
    severity: 'error',
    groups,
    module: 'story-driven',
    fixable: true,
    why: 'REQ-LNK-005, wherever the two documents lie.',
    example: {
      file: EXAMPLE_FILES.story,
      good: 'object:\n      - arqix:requirements/req-01-01-01-01\n',
      bad: 'object:\n',
    },
    check(corpus, report) {
      for (const { document: _document, where, message, ...repair } of oneSidedStoryLinks(corpus))
        if (!featureAt(corpus.config, repair.fixFile)) report(where, message, repair);
    },
  }),
  defineRule({
    id: 'TRC-007',
    name: 'near-miss',
    severity: 'warning',
    groups: [...groups, 'trace-scan'],
    why: 'A comment that almost is a marker or a directive has no effect, though its author believes it has.',
    example: { file, good, bad: '// arqix:verify REQ-01-01-01-01' },
    check({ files }, report) {
      for (const [path, { problems }] of files) {
        for (const problem of problems) if (problem.type === 'marker') report(at(path, problem), problem.message);
      }
    },
  }),
  defineRule({
    id: 'TRC-008',
    name: 'detached-marker',
    severity: 'warning',
    groups: [...groups, 'trace-scan'],
    why: 'In code, only a marker above or inside a live test, or above a suite, verifies. Any other counts as planned.',
    example: { file, good: '#[test]', bad: '// #[test]' },
    check({ markers }, report) {
      for (const marker of markers.filter(({ inactive }) => inactive === 'detached')) {
        report(
          marker,
          `no live test follows this marker, so ${marker.target} is only planned here; move it above a test, or write \`arqix:plans\``,
          {
            requirement: marker.target,
          },
        );
      }
    },
  }),
];
