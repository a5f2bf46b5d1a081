import { spawnSync } from 'node:child_process';
import { ArqixError } from '../errors.js';

function spawnGit(root: string, args: readonly string[], input?: string): ReturnType<typeof spawnSync> {
  return spawnSync('git', ['-c', 'core.quotePath=false', ...args], { cwd: root, input, maxBuffer: 1 << 30 });
}

export function gitBytes(root: string, args: readonly string[], input?: string): Buffer {
  const { error, status, stdout, stderr } = spawnGit(root, args, input);
  if (error) throw new ArqixError(`cannot run git: ${error.message}; install git, or put it on the PATH`);
  if (status !== 0) throw new ArqixError(`git ${args[0]} failed: ${String(stderr).trim()}`);
  return stdout as Buffer;
}

export function git(root: string, args: readonly string[], input?: string): string {
  return gitBytes(root, args, input).toString();
}

/** The trimmed output, or `undefined` without git, a repository or an answer. */
export function tryGit(root: string, args: readonly string[]): string | undefined {
  const { status, stdout } = spawnGit(root, args);
  return status === 0 ? String(stdout).trim() : undefined;
}

/** The commit that a user's revision names. */
export function resolveRevision(root: string, revision: string): string {
  const commit = tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
  if (!commit) throw new ArqixError(`git knows no commit \`${revision}\` here; check the name, or fetch it first`);
  return commit;
}

/** Paths below the root that differ between a revision and the working tree, untracked files included. */
export function changedFiles(root: string, revision = 'HEAD'): string[] {
  const commit = resolveRevision(root, revision);
  const changed = git(root, ['diff', '--name-only', '--no-renames', '--relative', '-z', commit, '--']);
  const untracked = git(root, ['ls-files', '--others', '--exclude-standard', '-z']);
  return (changed + untracked).split('\0').filter(Boolean);
}
