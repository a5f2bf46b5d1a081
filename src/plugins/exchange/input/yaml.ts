import { YAMLException } from 'js-yaml';
import * as z from 'zod';
import { ArqixError } from '../../../core/errors.js';
import { checked } from '../../../core/files/input.js';
import { findFences } from '../../../core/frontmatter/block.js';
import { parseFrontmatterYaml } from '../../../core/frontmatter/legacy-values.js';
import { plainValue } from '../../../core/frontmatter/yaml-tree.js';
import { positionFinder } from '../../../core/text/lines.js';
import type { Properties } from '../model.js';

const mapping = z.record(z.string(), z.unknown(), 'expected lines of the form `key: value`');

/** The keys of `text` between two offsets, with scalars as written. */
export function yamlFields(text: string, file: string, start = 0, end: number = text.length): Properties {
  try {
    const root = parseFrontmatterYaml(text.slice(start, end));
    return checked(mapping, (root && plainValue(root)) ?? {}, { file, line: 1 }) as Properties;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = positionFinder(text)(start + (error.mark?.position ?? 0));
    throw new ArqixError(`this is not valid YAML: ${error.reason}; check the indent and quotes`, { file, ...where });
  }
}

interface SplitFile {
  fields: Properties;
  body: string;
  /** The line on which the body starts. */
  firstLine: number;
}

export function splitFrontmatter(text: string, file: string): SplitFile {
  const fences = findFences(text);
  if (typeof fences === 'string') return { fields: {}, body: text, firstLine: 1 };
  const { yamlStart, yamlEnd, bodyStart } = fences;
  const firstLine = text.slice(0, bodyStart).split('\n').length;
  return { fields: yamlFields(text, file, yamlStart, yamlEnd), body: text.slice(bodyStart), firstLine };
}
