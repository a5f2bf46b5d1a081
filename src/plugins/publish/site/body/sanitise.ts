import type { Root } from 'hast';
import { defaultSchema, type Schema, sanitize } from 'hast-util-sanitize';
import { htmlFragment } from '../../../../core/text/html-fragment.js';

/** These go with all that they hold. */
export const STRIPPED_TAGS = ['script', 'style', 'iframe', 'noscript', 'textarea', 'title'];

// GitHub's rules, less all that would fetch from elsewhere, take the keyboard, or shadow a member of `document`.
const schema: Schema = {
  ...defaultSchema,
  allowComments: true,
  clobber: [],
  strip: STRIPPED_TAGS,
  tagNames: [
    ...(defaultSchema.tagNames ?? []).filter((name) => name !== 'source' && name !== 'input'),
    ...['abbr', 'caption', 'cite', 'figcaption', 'figure', 'mark', 'small', 'u'],
  ],
  attributes: {
    '*': ['id', 'title', 'lang', 'dir', 'align'],
    a: ['href', 'name'],
    code: [['className', /^language-./]],
    details: ['open'],
    img: ['src', 'alt', 'width', 'height'],
    ol: ['start'],
    section: [['className', 'footnotes']],
    td: ['colSpan', 'rowSpan'],
    th: ['colSpan', 'rowSpan', 'scope'],
  },
  protocols: { href: ['http', 'https', 'mailto', 'tel'], src: ['http', 'https', 'data'] },
};

// arqix:implements REQ-SITE-03
export function sanitisedTree(markup: string): Root {
  return sanitize(htmlFragment(markup), schema) as Root;
}
