import { statSync } from 'node:fs';
import { join } from 'node:path';
import { memoized } from '../../../core/collections.js';
import type { Config } from '../../../core/config/config.js';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { isWithin, leavesFolder, staysInside, tidyPath } from '../../../core/files/paths.js';
import { readBytes, sha256 } from '../../../core/files/read.js';
import { EXAMPLE_FILES } from '../../../core/findings/example-files.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';
import { CLASSES } from '../../../core/graph/terms.js';
import { isIsoDate } from '../../../core/text/dates.js';
import { checkIri } from './shared.js';

const groups = ['frontmatter'];
const file = EXAMPLE_FILES.source;
const SOURCE = `${CLASSES}source`;
const DIGEST = /^[0-9a-f]{64}$/;

const sources = memoized(({ documents }: Corpus) => documents.filter(({ types }) => types.includes(SOURCE)));

function placeFault({ root, roots }: Config, copy: string): string | undefined {
  if (leavesFolder(copy) || copy.split(/[/\\]/).includes('..'))
    return 'must be a path inside the repository, without `..`';
  if (roots.some((folder) => folder !== '' && isWithin(tidyPath(copy), folder)))
    return 'lies in a documentation root, where `fmt` may change it; move it out';
  return staysInside(root, copy) ? undefined : 'is behind a link that leaves the repository; store the file itself';
}

export const sourceRules: Rule[] = [
  defineRule({
    id: 'SRC-001',
    name: 'source-iri',
    severity: 'error',
    groups,
    fixable: true,
    why: "A source's iri is `arqix:sources/` and its id in lower case.",
    example: { file, good: 'iri: arqix:sources/src-0001', bad: 'iri: arqix:papers/src-0001' },
    reads: 'document',
    check(corpus, report) {
      for (const source of sources(corpus))
        if (source.id) checkIri(corpus, source, `arqix:sources/${source.id.toLowerCase()}`, report);
    },
  }),
  defineRule({
    id: 'SRC-002',
    name: 'source-provenance',
    severity: 'error',
    groups,
    why: 'A source that is no draft says where it came from and when. A local copy and its digest come as a pair.',
    example: { file, good: 'uri: https://example.org/coupon-terms', bad: 'uri:' },
    reads: 'document',
    check(corpus, report) {
      for (const source of sources(corpus)) {
        for (const key of source.status === 'draft' ? [] : ['uri', 'accessed']) {
          if (!source.property(key))
            report(source.locate('properties', key), `a source that is no draft needs \`properties.${key}\``);
        }
        const [has, lacks] = source.property('local-copy') ? ['local-copy', 'sha256'] : ['sha256', 'local-copy'];
        if (source.property(has) && !source.property(lacks))
          report(source.locate('properties', has), `\`${has}\` needs \`${lacks}\` beside it`);
      }
    },
  }),
  defineRule({
    id: 'SRC-003',
    name: 'source-date',
    severity: 'error',
    groups,
    why: '`properties.accessed` is a calendar date.',
    example: { file, good: 'accessed: 2026-01-05', bad: 'accessed: 2026-02-30' },
    reads: 'document',
    check(corpus, report) {
      for (const source of sources(corpus)) {
        const date = source.property('accessed');
        if (date === undefined || isIsoDate(date.replace(/-(\d)\b/g, '-0$1'))) continue;
        report(source.locate('properties', 'accessed'), `\`${date}\` is not a calendar date; write it as YYYY-MM-DD`);
      }
    },
  }),
  defineRule({
    id: 'SRC-004',
    name: 'source-digest',
    severity: 'error',
    groups,
    why: '`properties.sha256` is 64 hexadecimal digits in lower case.',
    example: { file, good: 'sha256: ', bad: 'sha256: sha256-' },
    reads: 'document',
    check(corpus, report) {
      for (const source of sources(corpus)) {
        const digest = source.property('sha256');
        if (digest && !DIGEST.test(digest))
          report(source.locate('properties', 'sha256'), 'the digest must be 64 hexadecimal digits in lower case');
      }
    },
  }),
  defineRule({
    id: 'SRC-005',
    name: 'source-copy-place',
    severity: 'error',
    groups,
    why: 'A local copy lies inside the repository, so that every checkout has it, and outside the roots, so that nothing rewrites it.',
    example: { file, good: 'local-copy: sources/', bad: 'local-copy: ../sources/' },
    check(corpus, report) {
      for (const source of sources(corpus)) {
        const copy = source.property('local-copy');
        const fault = copy && placeFault(corpus.config, copy);
        if (fault) report(source.locate('properties', 'local-copy'), `the local copy \`${copy}\` ${fault}`);
      }
    },
  }),
  defineRule({
    id: 'SRC-006',
    name: 'source-copy-changed',
    severity: 'error',
    groups,
    why: 'The local copy must exist and have the recorded digest, or claims rest on a text that nobody checked.',
    example: { file: 'sources/coupon-terms.txt', good: 'valid for 30 days', bad: 'valid for 90 days' },
    check(corpus, report) {
      const { root } = corpus.config;
      for (const source of sources(corpus)) {
        const [copy, digest] = [source.property('local-copy'), source.property('sha256')];
        if (!copy || !digest || !DIGEST.test(digest) || placeFault(corpus.config, copy)) continue;
        const bytes = statSync(join(root, copy), { throwIfNoEntry: false })?.isFile() ? readBytes(root, copy) : null;
        if (!bytes)
          report(source.locate('properties', 'local-copy'), `the local copy \`${copy}\` does not exist; restore it`);
        else if (sha256(bytes) !== digest) {
          const onlyLineEnds =
            sha256(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === digest;
          const advice = onlyLineEnds
            ? 'only its line ends differ, so mark it `-text` in .gitattributes and check it out again'
            : 'restore it, or check the claims and record the new digest';
          report(source.locate('properties', 'sha256'), `\`${copy}\` has the digest ${sha256(bytes)}; ${advice}`);
        }
      }
    },
  }),
];
