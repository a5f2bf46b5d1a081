import picomatch from 'picomatch';
import { isWithin, tidyPath } from '../../core/files/paths.js';

/** Takes files, folders and globs. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const tidy = patterns.map(tidyPath).filter(Boolean);
  const matches = picomatch([...tidy, ...tidy.map((pattern) => `${pattern}/**`)], { dot: true, nonegate: true });
  return (path) => tidy.some((pattern) => isWithin(path, pattern)) || matches(path);
}

export function isTestPath(path: string): boolean {
  return /(^|\/)((tests?|spec|__tests__|__mocks__|__snapshots__|testdata)\/|(test_[^/]*|conftest)\.py$)|[._-](test|spec)\.\w+$/.test(
    path,
  );
}
