import { FactsCache } from '../../../../core/corpus/cache.js';
import { ArqixError, stopAt } from '../../../../core/errors.js';
import type { Finding } from '../../../../core/findings/finding.js';
import { distinctFaults } from '../../../assemble/index.js';
import { hasMaths } from '../assets.js';
import type { Entry } from '../model/entries.js';
import { digestOf } from '../model/outline.js';
import type { Site } from '../model/site.js';
import { type Prose, volumesOf } from '../model/specification.js';
import { Answers } from './answers.js';
import type { Ask, Body, Question } from './body.js';
import type { Draft } from './draft.js';
import { draftsAhead } from './drafts-ahead.js';
import { cacheKeyOf, documentText, proseText, type Text } from './texts.js';

/** A body holds for as long as its sources are the same, and its questions get the same answers. */
export interface KeptBody extends Body {
  digest: string;
  asked: [Question, answer: string | null][];
}

export interface Bodies {
  of(text: Entry | Prose): KeptBody;
  /** The repository paths of the files that they point at, by their place in the site. */
  attachments: ReadonlyMap<string, string>;
  findings: Finding[];
  hasMaths: boolean;
  /** Where the site has a source's local copy, if it may. */
  localCopyOf(source: Entry): string | undefined;
  saveCache(): void;
}

async function rendered(
  { entry, settings }: Text,
  markdown: string,
  blob: string,
  answers: Answers,
  draft?: Draft,
): Promise<KeptBody> {
  const asked = new Map<string, KeptBody['asked'][number]>();
  const ask: Ask = (...question) => {
    const known = asked.get(question.join(' ')) ?? [question, answers.to(entry, question)];
    asked.set(question.join(' '), known);
    return known[1];
  };
  const { renderBody } = await import('./render.js');
  try {
    const body = await renderBody(markdown, settings, ask, draft);
    const questions = [...asked.values()];
    return Object.assign(body, { digest: digestOf([blob, questions]), asked: questions });
  } catch (error) {
    // Raw HTML is the one nesting that reading a document does not bound.
    if (!(error instanceof RangeError)) throw error;
    const { file } = entry.document;
    throw new ArqixError('the HTML of this page nests too deeply; close or flatten its elements', { file });
  }
}

function textsOf(site: Site): Map<Entry | Prose, Text> {
  const parts = volumesOf(site).flatMap((volume) => volume.parts);
  const embedded = new Set(parts.flatMap((part) => (part.type === 'document' ? part.entry : [])));
  return new Map<Entry | Prose, Text>([
    ...site.entries.map((entry) => [entry, documentText(site, entry, embedded.has(entry))] as const),
    ...parts.flatMap((part) => (part.type === 'prose' ? [[part, proseText(site, part)] as const] : [])),
  ]);
}

/** Renders what has changed since the last build. One page that cannot be assembled stops them all. */
export async function bodiesOf(site: Site): Promise<Bodies> {
  const { config, documents } = site.corpus;
  const cache = process.env.ARQIX_NO_CACHE ? undefined : new FactsCache<KeptBody>(config, 'site-bodies');
  const [texts, answers] = [textsOf(site), new Answers(site)];
  const bodies = new Map<Entry | Prose, KeptBody>();
  const faults: Finding[] = [];
  const unseen = new Set([...texts.values()].filter(({ key }) => !cache?.get(key)));
  const drafts = draftsAhead([...unseen]);
  for (const [owner, text] of texts) {
    const draft = unseen.has(text) ? (await drafts.next()).value : undefined;
    const [digest, kept] = [text.digest(), cache?.get(text.key)];
    const blob = digestOf([digest, text.settings]);
    const stillHolds = ([question, answer]: KeptBody['asked'][number]): boolean =>
      answers.to(text.entry, question) === answer;
    if (digest && kept?.blob === blob && kept.facts.asked.every(stillHolds)) {
      bodies.set(owner, kept.facts);
      continue;
    }
    const { body: markdown, fault } = await text.read();
    if (fault) faults.push(fault);
    const facts = await rendered(text, markdown, blob, answers, draft);
    bodies.set(owner, facts);
    if (digest) cache?.set(text.key, { blob, stamp: JSON.stringify(facts.asked), facts });
  }
  stopAt(distinctFaults(faults));
  const copies = new Map(site.ofKind('source').map((source) => [source.subject, answers.localCopyOf(source)]));
  return {
    localCopyOf: ({ subject }) => copies.get(subject),
    of: (text) => bodies.get(text) as KeptBody,
    attachments: answers.attachments,
    hasMaths: [...bodies.values()].some(({ markup }) => hasMaths(markup)),
    findings: distinctFaults(answers.findings),
    saveCache: () =>
      cache?.save([...new Set([...documents.map(cacheKeyOf), ...[...texts.values()].map(({ key }) => key)])]),
  };
}
