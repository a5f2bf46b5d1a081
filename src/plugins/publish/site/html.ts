/** Markup that is safe to print. Anything else that enters a template is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

const SPECIAL = /[&<>"\0]/;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\0': '\uFFFD' };

function markupOf(content: Content): string {
  if (typeof content === 'string')
    return SPECIAL.test(content) ? content.replace(/[&<>"\0]/g, (found) => ESCAPES[found] as string) : content;
  if (content instanceof Html) return content.markup;
  if (typeof content === 'number') return String(content);
  let markup = '';
  for (const part of content || []) markup += markupOf(part);
  return markup;
}

export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  let markup = strings[0] as string;
  for (let index = 0; index < values.length; index++) markup += markupOf(values[index]) + strings[index + 1];
  return new Html(markup);
}

export function joined(items: readonly Content[], separator: string): Html {
  return new Html(items.map(markupOf).join(separator));
}

/** Stands for the way up to the top of the site, until the page is known. Escaping keeps it out of users' text. */
const TOP = '\0';

export function urlOf(path: string): string {
  return /^[\w./-]*$/.test(path) ? path : path.split('/').map(encodeURIComponent).join('/');
}

/** The value of an attribute that leads to a file of the site. */
export function href(path: string): Html {
  return new Html(TOP + urlOf(path));
}

/** For markup from a serialiser, which escapes the mark that `href` puts before an address. */
export function withAddresses(markup: string): string {
  return markup.replaceAll('="&#x0;', `="${TOP}`);
}

/** Gives each link or image that leads to a file of the site another address, or none. */
export function readdressed({ markup }: Html, to: (path: string, anchor: string) => string | undefined): Html {
  return new Html(
    markup.replace(/ (href|src)="\0([^"#]*)#?([^"]*)"/g, (_, name: string, url: string, anchor: string) => {
      const address = to(decodeURIComponent(url.replaceAll('&#x27;', "'")), anchor);
      return address === undefined ? '' : html` ${name}="${address}"`.markup;
    }),
  );
}

function wayUp(page: string): string {
  return '../'.repeat(page.split('/').length - 1);
}

/** The markup as it stands in a page. Every address is relative, so the site works from any folder or server. */
export function placedIn(page: string, { markup }: Html): string {
  // `replaceAll` would give a chain of pieces, which costs the garbage collector dearly until the page is written.
  return markup.replace(/\0/g, wayUp(page));
}

/** A script that hands data to a page. Pages opened from disk may load scripts, but not fetch JSON. */
export function dataScript(name: string, data: unknown): string {
  return `window.${name}=${JSON.stringify(data).replaceAll('<', '\\u003c')};\n`;
}
