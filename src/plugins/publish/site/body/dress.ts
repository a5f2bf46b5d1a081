import type { Element, ElementContent, Parents } from 'hast';
import type { Ask } from './body.js';
import { highlight } from './highlight.js';
import { element, isBlank, isElement, text } from './tree.js';

// Turns a clean tree into what a reader sees: working links, linked ids, task marks, and blocks that scroll.

const ELSEWHERE = /^([a-z][a-z0-9+.-]*:|[\\/]{2})/i;
const ID_LIKE = /(?<![\w/-])([A-Z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)+)(?![\w/-])/;

function withLinkedIds(value: string, ask: Ask): ElementContent[] {
  return value.split(ID_LIKE).map((part, index) => {
    const href = index % 2 === 1 && /\d/.test(part) ? ask('id', part) : null;
    return href === null ? text(part) : element('a', { href }, text(part));
  });
}

function dressLink({ properties, children }: Element, ask: Ask): Element {
  const { href, name, title, id = name } = properties;
  const target =
    typeof href !== 'string' ? null : ELSEWHERE.test(href) || href.startsWith('#') ? href : ask('link', href);
  return target === null
    ? element('span', { id }, ...children)
    : element('a', { href: target, id, title }, ...children);
}

/** An image on another host becomes a link to it, so that reading a page tells nobody. */
function dressImage(image: Element, ask: Ask, isInLink: boolean): Element {
  const [source, alt] = [String(image.properties.src ?? ''), String(image.properties.alt ?? '')];
  const src = /^data:image\//i.test(source) ? source : ELSEWHERE.test(source) ? null : ask('image', source);
  if (src !== null) return element('img', { ...image.properties, src, alt, loading: 'lazy' });
  const isLinked = /^https?:/i.test(source) && !isInLink;
  return element(
    isLinked ? 'a' : 'span',
    { className: ['absent-image'], href: isLinked ? source : undefined },
    text(alt || source),
  );
}

/** The first words of a list item or quotation, which may hold a mark such as `[x]`. */
function takeMark(block: Element, mark: RegExp): string | undefined {
  const first = block.children.find((node) => !isBlank(node));
  const holder = isElement(first, /^p$/) ? first : block;
  const words = holder.children[0];
  const found = words?.type === 'text' ? mark.exec(words.value) : null;
  if (!found || words?.type !== 'text') return undefined;
  words.value = words.value.slice(found[0].length);
  return found[1]?.toLowerCase();
}

function dressElement(node: Element, ask: Ask, isLiteral: boolean): Element {
  switch (node.tagName) {
    case 'a':
      return dressLink(node, ask);
    case 'img':
      return dressImage(node, ask, isLiteral);
    case 'table':
      return element('div', { className: ['scroll'], tabIndex: 0 }, node);
    case 'pre':
      if (isElement(node.children[0], /^code$/)) highlight(node.children[0]);
      return element('pre', { tabIndex: 0 }, ...node.children);
    case 'li': {
      const mark = takeMark(node, /^\[([ x])\]\s/i);
      if (mark === undefined) return node;
      const [className, ariaLabel] = mark === 'x' ? [['box', 'ticked'], 'Done'] : [['box'], 'Open'];
      return element(
        'li',
        { className: ['task'] },
        element('span', { className, role: 'img', ariaLabel }),
        ...node.children,
      );
    }
    case 'blockquote': {
      const mark = takeMark(node, /^\[!(note|tip|important|warning|caution)\]\s*/i);
      if (mark === undefined) return node;
      return element('div', { className: ['alert', mark] }, element('strong', {}, text(mark)), ...node.children);
    }
    default:
      return node;
  }
}

const isFormula = ({ properties }: Element): boolean => /^language-.*math$/.test(String(properties.className));

export function dress(parent: Parents, ask: Ask, isLiteral = false): void {
  const dressed: ElementContent[] = [];
  for (const node of parent.children as ElementContent[]) {
    if (node.type === 'element') {
      dress(node, ask, isLiteral || isElement(node, /^(a|pre|summary|h[1-6])$/) || isFormula(node));
      dressed.push(dressElement(node, ask, isLiteral));
    } else if (node.type === 'text' && !isLiteral && node.value.includes('-')) {
      for (const part of withLinkedIds(node.value, ask)) dressed.push(part);
    } else dressed.push(node);
  }
  parent.children = dressed;
}
