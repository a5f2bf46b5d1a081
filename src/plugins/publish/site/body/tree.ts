import type { Element, ElementContent, Nodes, Properties, Text } from 'hast';

export function element(tagName: string, properties: Properties, ...children: ElementContent[]): Element {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): Text {
  return { type: 'text', value };
}

/** Markup that arqix made itself, and that is printed as it is. */
export function raw(value: string): ElementContent {
  return { type: 'raw', value } as unknown as ElementContent;
}

export function isElement(node: Nodes | undefined, name: RegExp): node is Element {
  return node?.type === 'element' && name.test(node.tagName);
}

export function textOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}

export function isBlank(node: Nodes): boolean {
  return node.type === 'comment' || (node.type === 'text' && node.value.trim() === '');
}

export function elementsIn(node: Nodes, name: RegExp, found: Element[] = []): Element[] {
  if (isElement(node, name)) found.push(node);
  if ('children' in node) for (const child of node.children) elementsIn(child, name, found);
  return found;
}
