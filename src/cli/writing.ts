import { withRepositoryLock } from '../core/files/lock.js';
import type { Context } from './command.js';

/** Runs a command's read-then-write alone in the repository. A dry run writes nothing, so it takes no lock. */
export function exclusively<T>(
  { config, flags }: Pick<Context<{ 'dry-run': boolean }>, 'config' | 'flags'>,
  action: () => Promise<T>,
): Promise<T> {
  return flags['dry-run'] ? action() : withRepositoryLock(config.root, action);
}
