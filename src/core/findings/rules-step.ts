import type { GateStep } from '../contributions.js';
import { runRules } from './run-rules.js';

/** A step of `verify` that runs one group of rules. Input that could not be read fails it too. */
export function rulesStep(name: string, group: string): GateStep {
  return { name, run: async (corpus) => ({ findings: await runRules(corpus, ['corpus', group]) }) };
}
