import { posix } from 'node:path';
import type { Corpus } from '../../../core/corpus/corpus.js';
import type { Document } from '../../../core/corpus/document.js';
import { defineRule, type Rule, type RuleExample } from '../../../core/findings/rule.js';
import { bodyStartOf } from '../../../core/frontmatter/block.js';
import { findCycles } from '../../../core/graph/cycles.js';
import { ontologyOf } from '../../../core/graph/ontology.js';
import { CLASSES, isOurs } from '../../../core/graph/terms.js';
import { isCode, linesOfBlocks, parseBody } from '../../../core/markdown/blocks.js';
import { positionFinder, splitLines } from '../../../core/text/lines.js';
import { didYouMean } from '../../../core/text/suggest.js';
import { severityIn } from './shared.js';

const groups = ['frontmatter'];

function definitions(corpus: Corpus): Document[] {
  const { classes, properties } = ontologyOf(corpus);
  return [...classes.values(), ...properties.values()].flatMap(({ definedBy }) => definedBy ?? []);
}

function termExample(iri: string, type: string, key: string, good: string, bad: string): RuleExample {
  const term = (value: string): string => `---\niri: ${iri}\nrdf:\n  type: ${type}\n${key}: ${value}\n---`;
  return { file: 'docs/terms.md', good: term(good), bad: term(bad) };
}

export const ontologyRules: Rule[] = [
  defineRule({
    id: 'ONT-004',
    name: 'unknown-class-in-definition',
    severity: 'error',
    groups,
    why: 'What a term names as `sub-class-of`, `domain` or `range` must be a class.',
    example: termExample(
      'arqix:classes/risk',
      'rdfs:Class',
      'rdfs:\n  sub-class-of',
      'arqix:classes/artefact',
      'arqix:classes/artifact',
    ),
    reads: 'graph',
    check(corpus, report) {
      const { classes } = ontologyOf(corpus);
      for (const term of definitions(corpus)) {
        for (const key of ['sub-class-of', 'domain', 'range']) {
          for (const [index, iri] of term.values('rdfs', key).entries()) {
            if (!isOurs(iri) || classes.has(iri)) continue;
            report(
              term.locate('rdfs', key, index),
              `\`${iri}\` is no class${didYouMean(iri, classes.keys(), 'define it')}`,
              severityIn(term),
            );
          }
        }
      }
    },
  }),
  defineRule({
    id: 'ONT-005',
    name: 'unknown-inverse',
    severity: 'warning',
    groups,
    why: 'What a property names as `owl.inverse-of` should be a property too.',
    example: termExample(
      'arqix:properties/gives-rise-to',
      'rdf:Property',
      'owl:\n  inverse-of',
      'arqix:properties/derived-from',
      'arqix:properties/comes-from',
    ),
    reads: 'graph',
    check(corpus, report) {
      const { properties } = ontologyOf(corpus);
      for (const term of definitions(corpus)) {
        for (const iri of term
          .values('owl', 'inverse-of')
          .filter((inverse) => isOurs(inverse) && !properties.has(inverse))) {
          report(
            term.locate('owl', 'inverse-of'),
            `\`${iri}\` is no property${didYouMean(iri, properties.keys(), 'define it')}`,
          );
        }
      }
    },
  }),
  defineRule({
    id: 'ONT-006',
    name: 'unknown-class-in-index',
    severity: 'error',
    groups,
    why: "Each bare name that the ontology's `index.md` lists must be a class.",
    example: { file: 'docs/ontology/index.md', good: '- user-story', bad: '- user-stroy' },
    check(corpus, report) {
      const folder = corpus.config.kinds.find((kind) => kind.class === 'rdfs:Class')?.dir ?? '';
      const index = corpus.documentAt(posix.join(folder, '../index.md'));
      if (!index) return;
      const labels = [...ontologyOf(corpus).classes].map(
        ([iri, { definedBy }]) => definedBy?.field('label') ?? iri.slice(CLASSES.length),
      );
      const { text } = index;
      const start = bodyStartOf(text);
      const unknown = splitLines(text.slice(start)).flatMap((line, number) => {
        const name = /^- ([a-z][a-z0-9-]*)\s*$/.exec(line)?.[1];
        return name === undefined || labels.includes(name) ? [] : { name, number };
      });
      if (unknown.length === 0) return;
      const body = parseBody(text.slice(start), positionFinder(text)(start).line);
      const code = linesOfBlocks(body, isCode);
      for (const { name, number } of unknown.filter((item) => !code.has(item.number))) {
        report(
          { file: index.file, line: body.firstLine + number, column: 3 },
          `\`${name}\` is no class${didYouMean(name, labels, 'define it')}`,
        );
      }
    },
  }),
  defineRule({
    id: 'ONT-008',
    name: 'subclass-cycle',
    severity: 'error',
    groups,
    why: 'Classes that descend from each other in a circle make domain and range meaningless. A class may name itself.',
    example: termExample(
      'arqix:classes/requirement',
      'rdfs:Class',
      'rdfs:\n  sub-class-of',
      'arqix:classes/artefact',
      'arqix:classes/constraint',
    ),
    reads: 'graph',
    check(corpus, report) {
      const { classes } = ontologyOf(corpus);
      for (const members of findCycles(
        classes.keys(),
        (iri) => classes.get(iri)?.parents.filter((parent) => parent !== iri) ?? [],
      )) {
        for (const term of members.flatMap((iri) => classes.get(iri)?.definedBy ?? [])) {
          report(
            term.locate('rdfs', 'sub-class-of'),
            `${members.join(', ')} descend from each other; remove a \`sub-class-of\``,
            severityIn(term),
          );
        }
      }
    },
  }),
];
