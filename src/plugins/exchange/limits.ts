const MIB = 1024 * 1024;

/** Input past these limits is refused. docs/limits.md states them for users. */
export const IMPORT_LIMITS = {
  fileBytes: 128 * MIB,
  unpackedBytes: 256 * MIB,
  archiveEntries: 20_000,
  xmlDepth: 200,
  sheetCells: 10_000_000,
  items: 100_000,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
