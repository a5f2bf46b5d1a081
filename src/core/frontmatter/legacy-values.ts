import { YAMLException } from 'js-yaml';
import { parseYamlTree, type YamlNode } from './yaml-tree.js';

// 0.3 wrote values without quotes, so some of them are literal text that YAML would reject or cut short.
// Each is hidden from YAML behind a mask of the same length, and then read from the source.

const KEY_AND_VALUE = /^( *(?:- +)?)([^\s:#'"[{-][^:\r\n]*:[ \t]+)([^ \t\r\n][^\r\n]*)/gm;
const RISKY_TITLE = /^(?:title|label):[ \t]+(?:[#[{!&~]|null\b|[^ \t\r\n'"|>][^\r\n]*[ \t]#)/im;
const NEXT_CONTENT = /\s*^( *)[^\s#]/my;

function isValidAlone(value: string, yaml: string): boolean {
  const aliases = [...value.matchAll(/\*([\w-]+)/g)].map(([, name]) => `&${name}`);
  const anchors = aliases.filter((anchor) => yaml.includes(anchor)).map((anchor) => `- ${anchor} x\n`);
  try {
    parseYamlTree(`${anchors.join('')}- key: ${value}`);
    return true;
  } catch {
    return false;
  }
}

function mask(yaml: string, isLiteral: (key: string, value: string) => boolean): string {
  return yaml.replace(KEY_AND_VALUE, (line: string, indent: string, key: string, rest: string, offset: number) => {
    NEXT_CONTENT.lastIndex = offset + line.length;
    const continues = (NEXT_CONTENT.exec(yaml)?.[1]?.length ?? 0) > indent.length;
    const value = rest.trimEnd();
    return continues || !isLiteral(indent + key, value)
      ? line
      : indent + key + 'x'.repeat(value.length).padEnd(rest.length);
  });
}

function isUnquotedTitle(key: string, value: string): boolean {
  return /^(title|label):/.test(key) && !/^['"|>*]/.test(value);
}

/** Throws a YAMLException. */
export function parseFrontmatterYaml(yaml: string): YamlNode | undefined {
  try {
    return parseYamlTree(yaml, RISKY_TITLE.test(yaml) ? mask(yaml, isUnquotedTitle) : yaml);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return parseYamlTree(
      yaml,
      mask(yaml, (key, value) => isUnquotedTitle(key, value) || !isValidAlone(value, yaml)),
    );
  }
}
