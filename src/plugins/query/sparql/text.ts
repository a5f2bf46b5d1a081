import type { Namespaces } from '../../../core/graph/namespaces.js';
import { normalised } from '../../../core/text/lines.js';

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/;
const OPAQUE = new RegExp(`${STRING.source}|<[^\\s<>"{}]*>|(?<!\\\\)#.*`, 'g');
const NAME_AS_IN_DOCUMENTS = /(?<![\w:?$-])arqix:[\w-]+(?:\/[\p{L}\p{N}_.-]*[\p{L}\p{N}_](?![\p{L}\p{N}_-]*:))+/u;
const NAME_OR_OPAQUE = new RegExp(
  `<(arqix:[^\\s<>]+)>|(${NAME_AS_IN_DOCUMENTS.source})|${OPAQUE.source.replace('{}', '\\{\\}')}`,
  'gu',
);

/** The query without its strings, IRIs and comments. */
function skeletonOf(query: string): string {
  return query.replace(OPAQUE, ' ');
}

/** `SELECT`, `ASK`, `INSERT`, … */
export function queryForm(query: string): string {
  return /^(?:\s*(?:PREFIX\s*[^\s:]*:|BASE))*\s*(\w*)/i.exec(skeletonOf(query))?.[1]?.toUpperCase() ?? '';
}

export function ordersItsRows(query: string): boolean {
  return /\bORDER\s+BY\b/i.test(skeletonOf(query));
}

/**
 * Declares the prefixes on a line of their own, and spells out names such as `arqix:classes/adr`, whose slash SPARQL
 * would take for a path.
 */
export function completed(query: string, namespaces: Namespaces): string {
  const prologue = Object.entries(namespaces.prefixes).map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>`);
  const body = normalised(query).replace(NAME_OR_OPAQUE, (token, bracketed?: string, bare?: string) => {
    const name = bracketed ?? bare;
    return name === undefined ? token : `<${namespaces.expand(name)}>`;
  });
  return `${prologue.join(' ')}\n${body}`;
}
