import { PLACEHOLDER } from '../../../core/config/kinds.js';
import { ArqixError, Refusal } from '../../../core/errors.js';
import { at } from '../../../core/findings/finding.js';
import { bodyStartOf, findFences, frontmatterOf } from '../../../core/frontmatter/block.js';
import { yamlScalar } from '../../../core/frontmatter/edit.js';
import type { YamlNode } from '../../../core/frontmatter/yaml-tree.js';
import { positionFinder, splice } from '../../../core/text/lines.js';
import type { Template } from './kind.js';

/** Stands in for a placeholder while YAML reads the template. No template holds this private-use character. */
const TOKEN = /\uE000(\d+)\uE000/g;

function scalarsOf(node: YamlNode, inFlow = false): { value: string; start: number; end: number; inFlow: boolean }[] {
  if (node.aliased) return [];
  if (node.kind === 'scalar') return node.value === null ? [] : [{ ...node, value: node.value, inFlow }];
  const children = node.kind === 'list' ? node.items : node.entries.map(({ value }) => value);
  return children.flatMap((child) => scalarsOf(child, node.flow));
}

/** Writes each value of the frontmatter again with its placeholders filled, quoted as YAML needs. */
function fillFrontmatter(head: string, fill: (text: string) => string, file: string | undefined): string {
  const frontmatter = frontmatterOf(head);
  if (!frontmatter)
    throw new ArqixError('the frontmatter of this template is not valid YAML; correct it', {
      file,
      line: 1,
      column: 1,
    });
  const { yaml, root, yamlStart, yamlEnd } = frontmatter;
  const pieces: string[] = [];
  let done = 0;
  for (const { value, start, end, inFlow } of scalarsOf(root)) {
    const isOneLine = !/[\r\n]|^\s/.test(yaml.slice(start, end));
    if (!isOneLine || fill(value) === value) continue;
    pieces.push(fill(yaml.slice(done, start)), yamlScalar(fill(value), inFlow));
    done = end;
  }
  return splice(head, yamlStart, yamlEnd, pieces.join('') + fill(yaml.slice(done)));
}

/**
 * Fills placeholders in one pass, so that a value is never read as a placeholder or as YAML.
 * `strict` refuses a placeholder without a value; otherwise it stays as text.
 */
// arqix:implements REQ-DOC-03
export function fillTemplate({ text, file }: Template, values: Map<string, string>, strict: boolean): string {
  const used: string[] = [];
  const bodyStart = bodyStartOf(text);
  const tokenised = text.replace(PLACEHOLDER, (placeholder, name: string, offset: number) => {
    const value = values.get(name);
    if (value === undefined && strict && /^[a-z_]+$/.test(name)) {
      const where = at(file ?? '', positionFinder(text)(offset));
      throw new Refusal(`the placeholder ${placeholder} has no value; pass --set ${name}=VALUE`, {
        code: 'TPL-002',
        ...where,
      });
    }
    return value === undefined && offset >= bodyStart
      ? placeholder
      : `\uE000${used.push(value ?? placeholder) - 1}\uE000`;
  });
  const fill = (part: string): string => part.replace(TOKEN, (_, index: string) => used[Number(index)] ?? '');
  const fences = findFences(tokenised);
  if (typeof fences === 'string') return fill(tokenised);
  return fillFrontmatter(tokenised.slice(0, fences.bodyStart), fill, file) + fill(tokenised.slice(fences.bodyStart));
}
