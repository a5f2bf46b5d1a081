import type { Finding } from '../../core/findings/finding.js';
import { defineRule, type Rule } from '../../core/findings/rule.js';

/** Each reason code, with its rule id and what must hold. */
const REASONS = {
  duplicate_id: ['INV-001', 'No two records of one category share an id.'],
  duplicate_key: ['INV-002', 'No JSON, YAML or TOML key stands twice, since readers differ on which one counts.'],
  parse_failure: ['INV-003', 'Every input can be read, or the totals would be too low.'],
  dangling_reference: ['INV-004', 'What a record refers to exists.'],
  owner_mismatch: [
    'INV-005',
    "A record lies with its owner: a document in its own kind's folder, a package and an event with their mission, a case with its spec.",
  ],
  missing_ledger_event: ['INV-006', 'A knowledge entry has a finished run behind it, and a lane has a move behind it.'],
  missing_expected_result: ['INV-007', 'Every vector and regression case says what result it expects.'],
  mismatched_expected_result: [
    'INV-008',
    "A regression case expects what its spec expects for the same input, and a source's copy has its recorded digest.",
  ],
  invalid_benchmark_task: ['INV-009', 'Every benchmark task can be run as it is written.'],
  skill_mismatch: [
    'INV-010',
    "A skill's file, machine section and entry under `[inventory.skills]` agree on its name and version.",
  ],
  path_escape: ['INV-011', 'No path or symbolic link among the inputs leads outside the repository.'],
  generated_drift: ['INV-012', '`inventory.json` and `inventory.md` say what the repository holds now.'],
} as const;

export type Reason = keyof typeof REASONS;

export interface InventoryFinding extends Finding {
  reason: Reason;
}

export function finding(
  reason: Reason,
  { file, line = 1, column = 1 }: Partial<Finding>,
  message: string,
): InventoryFinding {
  const words = reason.replaceAll('_', ' ');
  return { code: REASONS[reason][0], reason, severity: 'error', file, line, column, message: `${words}: ${message}` };
}

export const inventoryRules: Rule[] = Object.entries(REASONS).map(([reason, [id, why]]) =>
  defineRule({
    id,
    name: `inventory-${reason.replaceAll('_', '-')}`,
    severity: 'error',
    groups: [],
    why: `${why} \`report inventory\` raises this, with the reason code \`${reason}\`.`,
  }),
);
