import type { Config } from '../../../core/config/config.js';
import { ArqixError } from '../../../core/errors.js';
import type { Brief } from '../record/events.js';
import { loopSettings } from '../settings.js';

const USUAL_COMMANDS = [
  '["node", "--test", "--test-reporter=junit", "--test-reporter-destination={results}"]',
  '["vitest", "run", "--reporter=junit", "--outputFile={results}"]',
  '["python3", "-m", "pytest", "--junitxml={results}"]',
];

const TEST_COMMAND_ADVICE = `set [loop] test-command to one that writes JUnit XML to {results}, such as ${USUAL_COMMANDS.join(' or ')}`;

/** For a test command that gave no results. One that asks for them is likely to miss a file. */
export function adviceOnNoResults(config: Config): string {
  return config.get(loopSettings)['test-command']?.join().includes('{results}')
    ? 'check [loop] test-command; it runs in a copy, which has ignored files only if [loop] share names them'
    : TEST_COMMAND_ADVICE;
}

/** Why the target's tests cannot be started, if they cannot. It is a fault of the set-up, and no gap of the target. */
export function missingTestCommand(config: Config, { kind }: Brief): string | undefined {
  if (kind !== 'traced' || config.get(loopSettings)['test-command']) return undefined;
  return `arqix does not know how the tests run; ${TEST_COMMAND_ADVICE}`;
}

export function requireTestCommand(config: Config, brief: Brief): void {
  const reason = missingTestCommand(config, brief);
  if (reason) throw new ArqixError(reason, config.locate('loop'));
}
