import type { Finding } from '../../../../core/findings/finding.js';
import { type Content, html } from '../html.js';
import { placeText } from '../model/faults.js';
import type { Site } from '../model/site.js';
import { few } from './parts.js';

/** The terminal has the messages, which may quote what the site withholds. */
export function faultNotice(site: Site, words: string, faults: readonly Finding[]): Content {
  if (faults.length === 0) return undefined;
  const places = new Set(faults.filter(({ file = '' }) => file !== '' && !site.withholds(file)).map(placeText));
  const list = places.size > 0 && few([...places].map((place) => html`<span class="code">${place}</span>`));
  return html`<div class="alert warning fault"><strong>Incomplete</strong><p>${words}</p>${list}</div>`;
}

export function incompleteness(site: Site): Content {
  const words = 'Some files could not be read as meant, so requirements may be missing from this page and its figures.';
  return faultNotice(site, words, site.faults.documents);
}

export function oldReportNotice({ faults }: Site): Content {
  const words = 'A test report is older than the tests or code that it covers, so the results here may no longer hold.';
  return (
    faults.reports.length > 0 &&
    html`<div class="alert warning fault"><strong>Old results</strong><p>${words}</p></div>`
  );
}
