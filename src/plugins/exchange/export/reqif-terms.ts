import markdownIt from 'markdown-it';

// What the ReqIF export and its re-import share.

/** The conventional attribute names, by column. */
export const REQIF_NAMES: Record<string, string> = { id: 'ReqIF.ForeignID', title: 'ReqIF.Name', text: 'ReqIF.Text' };

/** The attribute with the Markdown that `ReqIF.Text` was made from. */
export const MARKDOWN_SOURCE = 'arqix.Markdown';

/** The id once more, since DOORS puts its own number into `ReqIF.ForeignID`. */
export const OWN_ID = 'arqix.Id';

/** XML 1.0 has no way to write most control characters. */
export function xmlSafe(text: string): string {
  return text.replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD');
}

const renderer = markdownIt({ xhtmlOut: true });

/** In ReqIF's subset of XHTML, which has no `img`, `s` or `start`. Raw HTML stays text. */
export function markdownToXhtml(markdown: string): string {
  const html = renderer
    .render(markdown.replace(/^ {0,3}<!--[\s\S]*?-->/gm, ''))
    .replace(/<img src="([^"]*)" alt="([^"]*)"[^>]*>/g, '<a href="$1">$2</a>')
    .replace(/<(\/?)s>/g, '<$1del>')
    .replace(/&lt;(su[bp])&gt;([^<>]*?)&lt;\/\1&gt;/g, '<$1>$2</$1>')
    .replaceAll('&lt;br&gt;', '<br />')
    .replace(/<ol start="\d+">/g, '<ol>');
  return xmlSafe(`<div>${html.trimEnd()}</div>`.replace(/<(\/?)/g, '<$1xhtml:'));
}
