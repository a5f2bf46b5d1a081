/** Input past these limits is refused. docs/configuration.md states them for users. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  configBytes: 256 * 1024,
  yamlDepth: 64,
  /** Nodes that the aliases of one frontmatter block may expand to. */
  yamlAliasNodes: 10_000,
  markdownDepth: 100,
  sentenceLength: 5000,
  /** For one `id-pattern` over all ids. */
  patternSeconds: 2,
} as const;
