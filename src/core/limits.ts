/** Input past these limits is refused. docs/limits.md states them for users. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  configBytes: 256 * 1024,
  yamlDepth: 64,
  /** What the aliases of one frontmatter block may expand to. */
  yamlAliases: { values: 10_000, characters: 1_000_000 },
  markdownDepth: 100,
  sentenceLength: 5000,
  /** For one `id-pattern` over all ids. */
  patternSeconds: 2,
} as const;
