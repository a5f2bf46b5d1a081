export type { ChangedFile } from './change.js';
export type { ScanContext, VisibleCase } from './context.js';
export type { ScanFinding } from './finding.js';
export { readTrajectory } from './input/trajectory.js';
export { isTestPath, pathMatcher } from './paths.js';
export { parseRegression, REGRESSIONS_DIR, type Regression, readRegressions } from './regressions.js';
export { type Rubric, type RubricScore, readRubric, rubricPrompt, scoreRubric } from './rubric.js';
export { type ScanInput, type ScanResult, scanChange } from './scan.js';
