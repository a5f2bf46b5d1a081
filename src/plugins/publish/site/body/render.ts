import type { RootContent } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { withAddresses } from '../html.js';
import type { Ask, Body } from './body.js';
import { claimNotes, placeClaims } from './claims.js';
import { type Draft, draftOf, type RenderSettings } from './draft.js';
import { dress } from './dress.js';
import { embed } from './embed.js';
import { drawFigures } from './figures.js';

function markupOf(node: RootContent): string {
  return node.type === 'text' && node.value === '\n' ? '\n' : withAddresses(toHtml(node, { allowDangerousHtml: true }));
}

export async function renderBody(source: string, settings: RenderSettings, ask: Ask, draft?: Draft): Promise<Body> {
  const { tree, headings, summary, text, mayHaveFigures } = draft ?? draftOf(source, settings);
  const claims = placeClaims(tree, claimNotes(source, ask));
  dress(tree, ask);
  if (mayHaveFigures) await drawFigures(tree, ask);
  const blocks = tree.children.map(markupOf);
  const changed = settings.embedding ? embed(tree, settings.embedding) : [];
  const embedded = changed.includes(true)
    ? tree.children.map((block, index) => (changed[index] ? markupOf(block) : blocks[index])).join('')
    : undefined;
  return { markup: blocks.join(''), embedded, headings, summary, claims, text };
}
