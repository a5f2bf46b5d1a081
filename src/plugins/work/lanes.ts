export const LANES = [
  'planned',
  'claimed',
  'in_progress',
  'for_review',
  'in_review',
  'approved',
  'done',
  'blocked',
  'canceled',
] as const;

export type Lane = (typeof LANES)[number];

/** Where a package may go without `--force`. */
export const NEXT_LANES: Record<Lane, readonly Lane[]> = {
  planned: ['claimed', 'blocked', 'canceled'],
  claimed: ['in_progress', 'blocked', 'canceled'],
  in_progress: ['for_review', 'approved', 'planned', 'blocked', 'canceled'],
  for_review: ['in_review', 'blocked', 'canceled'],
  in_review: ['approved', 'done', 'in_progress', 'planned', 'blocked', 'canceled'],
  approved: ['done', 'in_progress', 'planned', 'blocked', 'canceled'],
  done: [],
  blocked: ['in_progress', 'canceled'],
  canceled: [],
};

/** The one definition of work that has ended acceptably. Provenance is a person's own reason for a cancellation. */
// arqix:implements REQ-WORK-01
export function isAcceptableEnding(lane: Lane, { hasProvenance }: { hasProvenance: boolean }): boolean {
  return lane === 'approved' || lane === 'done' || (lane === 'canceled' && hasProvenance);
}

/** A lane as people type it, such as `In progress` or `cancelled`. */
export function laneNamed(word: string): Lane | undefined {
  const name = word
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  if (name === 'doing') return 'in_progress';
  return name === 'cancelled' ? 'canceled' : LANES.find((lane) => lane === name);
}
