import { type Run, stateOf } from '../../loop/index.js';
import { type Html, href, html } from '../html.js';
import { badge } from './parts.js';

export const RUNS_PAGE = 'runs.html';

export function runPage({ id }: Run): string {
  return `run/${id}.html`;
}

export function runLink(run: Run): Html {
  return html`<a href="${href(runPage(run))}">${run.brief.id}</a>`;
}

export function endingOf(run: Run): string {
  return stateOf(run) ?? 'unfinished';
}

export function endingBadge(run: Run): Html {
  const ending = endingOf(run);
  return badge(ending, ending.startsWith('Failed') ? 'bad' : undefined);
}

export function startOf({ startedAt }: Run): string {
  return `${startedAt.slice(0, 16).replace('T', ' ')} UTC`;
}
