export {
  coverageJson,
  coverageSummary,
  groupedRows,
  storiesOf,
  type Tally,
  tally,
} from './coverage.js';
export { graphDiff } from './diff/diff.js';
export { summaryOf, whatHappened } from './diff/present.js';
export { sideAt } from './diff/sides.js';
export { traceGraph } from './graph.js';
export { type Impact, impactOf } from './impact/impact.js';
export { requirementMatrix, storyMatrix } from './matrix.js';
export { tracePlugin } from './plugin.js';
export { oldReportRule } from './rules/runs.js';
export { sharedRequirementIds } from './shared-ids.js';
export { changeSinceReview } from './wording-change.js';
