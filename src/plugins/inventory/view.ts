import type { Config } from '../../core/config/config.js';
import type { StepResult } from '../../core/contributions.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError, laterFormatMessage, Refusal } from '../../core/errors.js';
import type { Write } from '../../core/files/plan.js';
import { readBytes } from '../../core/files/read.js';
import { firstDifferentLine, shortDiff } from '../../core/text/diff.js';
import { stableJson } from '../../core/text/json.js';
import { counted, normalised } from '../../core/text/lines.js';
import { reasonToSkipDrift } from '../report/index.js';
import { buildInventory, type Inventory, SCHEMA_VERSION } from './build.js';
import { hasOptedIn, viewFiles, WRITE_COMMAND } from './location.js';
import { finding, type InventoryFinding } from './reasons.js';
import { summaryOf } from './summary.js';

interface ViewFile {
  file: string;
  before: Buffer | null;
  after: string;
}

/**
 * The files that differ from the inventory, in the order of writing. No file system replaces two files at once, so
 * the complete view goes last: until that one rename, the last valid inventory.json stands.
 */
function staleFiles(config: Config, inventory: Inventory): ViewFile[] {
  const { json, summary } = viewFiles(config);
  // A stale or conflicted file need not be JSON any more.
  const version = Number(/^ {2}"schema_version": (\d+)/m.exec(readBytes(config.root, json)?.toString() ?? '')?.[1]);
  if (version > SCHEMA_VERSION && hasOptedIn(config))
    throw new ArqixError(laterFormatMessage(version), {
      file: json,
    });
  // With its empty list of findings, the file is what `--json` prints.
  const texts = [
    [summary, summaryOf(inventory)],
    [json, stableJson({ ...inventory, diagnostics: [] })],
  ] as const;
  return texts
    .map(([file, after]) => ({ file, before: readBytes(config.root, file), after }))
    .filter(({ before, after }) => before === null || normalised(before.toString()) !== after);
}

async function driftOf({ file, before, after }: ViewFile): Promise<InventoryFinding> {
  if (before === null) return finding('generated_drift', { file }, `the file is missing; run \`${WRITE_COMMAND}\``);
  const line = firstDifferentLine(before.toString(), after);
  const stale = finding('generated_drift', { file, line }, `the file is stale; run \`${WRITE_COMMAND}\``);
  // The summary shows a person what has changed; a diff of digests would not.
  return file.endsWith('.md') ? { ...stale, detail: await shortDiff(before.toString(), after) } : stale;
}

/** Drift means nothing while the inputs are at fault, so it is looked for only without other findings. */
// arqix:implements REQ-INVENTORY-02
export async function checkView(corpus: Corpus): Promise<{ inventory: Inventory; findings: InventoryFinding[] }> {
  const { inventory, findings } = await buildInventory(corpus);
  if (findings.length > 0) return { inventory, findings };
  return { inventory, findings: await Promise.all(staleFiles(corpus.config, inventory).toReversed().map(driftOf)) };
}

// arqix:implements REQ-INVENTORY-03
export async function planView(corpus: Corpus): Promise<Write[]> {
  const { inventory, findings } = await buildInventory(corpus);
  if (findings.length > 0)
    throw new Refusal(
      `nothing was written, since the inventory has ${counted(findings.length, 'finding')}`,
      {},
      findings,
    );
  const writes = staleFiles(corpus.config, inventory);
  const foreign = hasOptedIn(corpus.config) ? undefined : writes.find(({ before }) => before !== null);
  if (foreign)
    throw new ArqixError('arqix did not write this file, and would overwrite it; move or delete it', {
      file: foreign.file,
    });
  return writes;
}

export async function inventoryStep(corpus: Corpus): Promise<StepResult> {
  const skipped = hasOptedIn(corpus.config)
    ? reasonToSkipDrift(corpus.config)
    : `there is no inventory yet; \`${WRITE_COMMAND}\` writes the first`;
  return skipped ? { skipped } : { findings: (await checkView(corpus)).findings };
}
