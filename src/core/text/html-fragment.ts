import type { Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { parseFragment } from 'parse5';

/** Without the places of nodes in the text, which nothing asks for and which cost more than the parsing. */
export function htmlFragment(markup: string): Root {
  return fromParse5(parseFragment(markup, { scriptingEnabled: false })) as Root;
}
