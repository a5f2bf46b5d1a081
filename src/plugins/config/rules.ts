import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../core/config/config.js';
import { MODULES } from '../../core/config/schema.js';
import { contributed } from '../../core/contributions.js';
import { EXAMPLE_FILES } from '../../core/findings/example-files.js';
import type { Location } from '../../core/findings/finding.js';
import { defineRule, type Report, type Rule } from '../../core/findings/rule.js';
import { didYouMean } from '../../core/text/suggest.js';

const groups = ['config', 'corpus'];
const file = EXAMPLE_FILES.config;

async function reportUnknownNames(config: Config, report: Report): Promise<void> {
  if (config.lacksPlugins) return;
  const complain = (what: string, name: string, known: string[], ...path: PropertyKey[]): void => {
    if (!known.includes(name))
      report(
        config.locate(...path),
        `unknown ${what} \`${name}\` has no effect${didYouMean(name, known, 'remove it')}`,
      );
  };
  const rules = (await contributed(config, 'rules')).flatMap(({ id, name }) => [id, name]);
  for (const name of Object.keys(config.rules)) complain('rule', name, rules, 'rules', name);
  for (const kind of config.kinds) {
    for (const name of Object.keys(kind.rules)) complain('rule', name, rules, 'kinds', kind.name, 'rules', name);
  }
  for (const name of config.modules) complain('module', name, MODULES, 'process', 'modules');
}

export const configRules: Rule[] = [
  defineRule({
    id: 'CFG-001',
    name: 'invalid-config',
    severity: 'error',
    groups: [],
    why: 'arqix.toml must be valid TOML with values of the right type. Otherwise every command stops with exit code 2, so that a slip cannot turn a gate off.',
    example: { file, good: 'roots = ["docs"]', bad: 'roots = "docs"' },
  }),
  defineRule({
    id: 'CFG-002',
    name: 'unknown-config-key',
    severity: 'warning',
    groups,
    why: 'A key, rule or module that arqix does not know has no effect, and is usually a misspelling.',
    example: { file, good: 'roots = ["docs"]', bad: 'rots = ["docs"]' },
    async check({ config }, report) {
      for (const warning of config.warnings) report(warning as Location, warning.message);
      await reportUnknownNames(config, report);
    },
  }),
  defineRule({
    id: 'CFG-003',
    name: 'missing-root',
    severity: 'warning',
    groups,
    why: 'A root that does not exist holds no documents, so nothing that was meant to be in it is checked.',
    example: { file, good: 'roots = ["docs"]', bad: 'roots = ["docs", "spesc"]' },
    check({ config, files }, report) {
      if (config.text === null) return;
      for (const root of config.roots.filter((folder) => !existsSync(join(config.root, folder)))) {
        const folders = new Set([...files.keys()].map((path) => path.split('/')[0] as string));
        report(
          config.locate('roots'),
          `the root \`${root}\` does not exist${didYouMean(root, folders, 'create it, or correct `roots`')}`,
        );
      }
    },
  }),
];
