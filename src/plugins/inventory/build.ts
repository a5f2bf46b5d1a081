import { CONFIG_FILE } from '../../core/config/validate.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { sha256 } from '../../core/files/read.js';
import { byPlace } from '../../core/findings/finding.js';
import { stableJson } from '../../core/text/json.js';
import { by } from '../../core/text/order.js';
import { benchmarkCategory } from './categories/benchmarks.js';
import { documentCategories } from './categories/documents.js';
import { regressionCategory } from './categories/regressions.js';
import { finishedRuns, idsUsedBy, knowledgeCategory, runCategory } from './categories/runs.js';
import { skillCategory } from './categories/skills.js';
import { specCategories } from './categories/specs.js';
import { workCategory } from './categories/work.js';
import type { Category, Entry } from './category.js';
import type { InventoryFinding } from './reasons.js';
import { Survey } from './survey.js';

export const SCHEMA_VERSION = 1;

export interface Section {
  owner: string;
  digest: string;
  total: number;
  totals: Record<string, number>;
  records: Entry[];
}

interface Format {
  name: string;
  /** The versions that the repository holds, and those that this release reads. */
  found: number[];
  reads: number[];
}

/** inventory.json, as docs/schemas/inventory.schema.json describes it. */
export interface Inventory {
  schema_version: number;
  input_digest: string;
  input_files: number;
  available: Record<string, Section>;
  executed: { runs: Section; used: Record<string, string[]> };
  formats: Format[];
}

function sectionOf({ owner, records, totals = {} }: Category): Section {
  const sorted = records.toSorted(
    by(
      ({ id }) => id,
      ({ file }) => file,
    ),
  );
  return { owner, digest: sha256(stableJson(sorted, 0)), total: records.length, totals, records: sorted };
}

function formatsOf(categories: Record<string, Category>): Format[] {
  return Object.entries(categories).flatMap(([name, { reads, records }]) => {
    const found = [...new Set(records.map(({ format_version }) => Number(format_version)))].sort((a, b) => a - b);
    return reads ? { name, found, reads } : [];
  });
}

/** Two checks can see one fault. */
function distinct(findings: InventoryFinding[]): InventoryFinding[] {
  const keyOf = ({ code, file, line, message }: InventoryFinding): string => [code, file, line, message].join('\n');
  return [...new Map(findings.map((found) => [keyOf(found), found])).values()].sort(byPlace);
}

// arqix:implements REQ-INVENTORY-01
export async function buildInventory(corpus: Corpus): Promise<{ inventory: Inventory; findings: InventoryFinding[] }> {
  const survey = new Survey(corpus);
  const hasConfig = corpus.config.text !== null;
  if (hasConfig) survey.take(CONFIG_FILE);
  const finished = finishedRuns(survey);
  const runs = runCategory(survey, finished);
  const categories: Record<string, Category> = {
    ...(await documentCategories(survey)),
    ...specCategories(survey),
    skills: skillCategory(survey),
    knowledge: knowledgeCategory(survey, finished),
    regression_cases: regressionCategory(survey),
    benchmark_tasks: await benchmarkCategory(survey),
    work_packages: workCategory(survey),
  };
  const used = Object.entries(idsUsedBy(finished)).map(([name, ids]) => {
    const held = new Set(categories[name]?.records.map(({ id }) => id));
    return [name, ids.filter((id) => held.has(id))];
  });
  const inventory: Inventory = {
    schema_version: SCHEMA_VERSION,
    input_digest: survey.takeAll([...survey.inputs.keys()]),
    input_files: survey.inputs.size,
    available: Object.fromEntries(Object.entries(categories).map(([name, category]) => [name, sectionOf(category)])),
    executed: { runs: sectionOf(runs), used: Object.fromEntries(used) },
    formats: [
      { name: 'configuration', found: hasConfig ? [corpus.config.values.version] : [], reads: [1] },
      ...formatsOf({ ...categories, runs }),
    ],
  };
  return { inventory, findings: distinct(survey.findings) };
}
