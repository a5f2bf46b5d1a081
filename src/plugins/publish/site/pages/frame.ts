import { groupBy } from '../../../../core/collections.js';
import { hasMaths } from '../assets.js';
import { type Content, type Html, href, html, placedIn } from '../html.js';
import { digestOf, outlineDigest } from '../model/outline.js';
import type { Site } from '../model/site.js';
import type { SiteFile } from '../output.js';
import { incompleteness, oldReportNotice } from './faults.js';

export interface Page {
  /** Below the site's folder. */
  path: string;
  title: string;
  /** A function if it shows only what `outlineDigest` and `basis` cover. A rebuild then calls it only if they change. */
  content: Content | (() => Content);
  basis?: string;
  /** Gives it a place in the navigation. */
  menu?: { group: 'Trace' | 'Work' | 'Documents'; label: string };
  /** The page of the navigation that it belongs to. */
  parent?: string;
  language?: string;
  /** This page in other languages. */
  versions?: Map<string, string>;
  /** It counts or lists requirements, and so must say if some could not be read. */
  isSummary?: boolean;
  /** Fills the window, with no margins. */
  full?: true;
  scripts?: string[];
}

const POLICY =
  "default-src 'self' file:; style-src 'self' file: 'unsafe-inline'; img-src 'self' file: data:; font-src data:; object-src 'none'; base-uri 'none'";
const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%234551d6'/%3E%3Cpath d='M4 8.5l3 3 5-7' fill='none' stroke='white' stroke-width='2'/%3E%3C/svg%3E";

function icon(path: string): Html {
  return html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${path}"/></svg>`;
}

export const THEME_BUTTON: Html = html`<button type="button" class="tool" data-theme-switch aria-label="Switch between light and dark">${icon('M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z')}</button>`;

export function head(title: string, policy: string): Html {
  return html`<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title><link rel="icon" href="${ICON}">`;
}

export function languagePage(language: string): string {
  return `language/${language}.html`;
}

function languageSwitch({ languages }: Site, { language = languages[0], versions }: Page): Content {
  if (languages.length < 2) return undefined;
  const links = languages.map((code) => {
    const target = versions?.get(code) ?? (code === languages[0] ? 'index.html' : languagePage(code));
    return html`<a href="${href(target)}" hreflang="${code}"${code === language && html` aria-current="true"`}>${code}</a>`;
  });
  return html`<nav class="languages" aria-label="Language">${links}</nav>`;
}

function navigation(menus: Map<string | undefined, Page[]>, current: string): Html {
  const groups = [...menus].map(([group, pages]) => {
    const items = pages.map(
      ({ path, menu }) =>
        html`<li><a href="${href(path)}"${path === current && html` aria-current="true"`}>${menu?.label}</a></li>`,
    );
    return html`<p>${group}</p><ul>${items}</ul>`;
  });
  return html`<nav class="side" id="site-menu" aria-label="Site" popover>${groups}</nav>`;
}

/** Puts pages into the frame. It holds no count and no date, so that an edit changes only the pages that it concerns. */
export function framer(site: Site, pages: readonly Page[]): (page: Page) => SiteFile {
  const menus = groupBy(
    pages.filter(({ menu }) => menu),
    ({ menu }) => menu?.group,
  );
  const navigations = new Map<string, Html>();
  const top = html`<a class="skip" href="#site-main">Skip to the content</a>
<header class="top"><button type="button" class="tool menu" popovertarget="site-menu" aria-label="Menu">${icon('M3 5h14M3 10h14M3 15h14')}</button>
<a class="brand" href="${href('index.html')}">${site.title}</a>
<button type="button" class="find" data-search="${href('')}" aria-label="Search" aria-keyshortcuts="/">${icon('M14 9A5 5 0 1 1 4 9a5 5 0 0 1 10 0zM13 13l4 4')}<span>Search</span><kbd>/</kbd></button>`;
  const framed = (page: Page): string => {
    const current = page.parent ?? page.path;
    if (!navigations.has(current)) navigations.set(current, navigation(menus, current));
    const title = page.title === site.title ? site.title : `${page.title} · ${site.title}`;
    const content = html`${page.isSummary && incompleteness(site)}${!page.full && oldReportNotice(site)}${typeof page.content === 'function' ? page.content() : page.content}`;
    const maths = hasMaths(content.markup) && html`<link rel="stylesheet" href="${href('assets/maths.css')}">`;
    const whole = html`<!doctype html>
<html lang="en"><head>${head(title, POLICY)}
<link rel="stylesheet" href="${href('assets/site.css')}">${maths}<script src="${href('assets/site.js')}"></script></head>
<body>${top}${languageSwitch(site, page)}${THEME_BUTTON}</header>
${navigations.get(current)}
<main id="site-main"${page.full && html` class="full"`}>
${content}
</main>${page.scripts?.map((script) => html`<script src="${href(script)}"></script>`)}</body></html>
`;
    return placedIn(page.path, whole);
  };
  const shared = digestOf([outlineDigest(site), site.title, site.languages, navigation(menus, '')]);
  return (page) => ({
    basis: typeof page.content === 'function' ? shared + (page.basis ?? '') : undefined,
    make: () => framed(page),
  });
}
