export { verifyPlugin } from './plugin.js';
export { verifySettings } from './settings.js';
export { runSteps, type StepOutcome, type Verdict } from './steps.js';
