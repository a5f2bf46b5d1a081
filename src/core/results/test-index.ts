import { groupBy } from '../collections.js';
import { fileNameOf, folderOf } from '../files/paths.js';
import type { ReportedCase } from './junit.js';
import { type DeclaredTest, fits, fixedParts, plainName, type Reading, segmentsOf } from './names.js';

interface Entry {
  test: DeclaredTest;
  /** The fixed parts of each suite's title, and of its own. */
  suites: string[][];
  title: string[];
  /** Of suites and title joined by spaces, as jest and mocha report them. */
  joined: string[];
}

function entryOf(test: DeclaredTest): Entry {
  const joined = fixedParts([...test.suites, test.name].join(' '));
  return { test, suites: test.suites.map(fixedParts), title: fixedParts(test.name), joined };
}

function best<T>(items: T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return items.filter((_, index) => scores[index] === top);
}

/** How many of the last parts of `path` stand together in `names`. */
function sharedEnding(path: string[], names: string[]): number {
  const haystack = `/${names.join('/')}/`;
  let length = 0;
  while (length < path.length && haystack.includes(`/${path.slice(-length - 1).join('/')}/`)) length++;
  return length;
}

function withoutExtension(file: string): string {
  return file.replace(/\.\w+$/, '');
}

/** Go names a test's folder; Python, Java and Rust name its file as a module. */
function nearness(file: string, { classname, name, suites }: ReportedCase): number {
  const names = segmentsOf(classname || suites.join('/'));
  if (file.endsWith('.go')) return sharedEnding(segmentsOf(folderOf(file)), names);
  const module = segmentsOf(withoutExtension(file).replace(/\/mod$/, ''));
  return sharedEnding(module, file.endsWith('.rs') ? [...names, ...segmentsOf(name).slice(0, -1)] : names);
}

/** Finds the declared tests that a reported name can mean. */
export class TestIndex {
  private readonly byTitle: Map<string, Entry[]>;
  private readonly byJoined: Map<string, Entry[]>;
  private readonly templated: Entry[];
  private readonly filesByName: Map<string, string[]>;
  private readonly extensions: Set<string>;
  private readonly resolved = new Map<string, string[]>();

  constructor(tests: DeclaredTest[]) {
    const entries = tests.map(entryOf);
    const files = [...new Set(tests.map(({ file }) => file))];
    this.byTitle = groupBy(entries, ({ test }) => plainName(test.name));
    this.byJoined = groupBy(entries, ({ test }) => plainName([...test.suites, test.name].join(' ')));
    this.templated = entries.filter(({ joined }) => joined.length > 1);
    this.filesByName = groupBy(files, (file) => withoutExtension(fileNameOf(file)));
    this.extensions = new Set(files.map((file) => file.slice(withoutExtension(file).length)));
  }

  /** The test files that a path can mean, whichever folder the runner started in. A compiled file means its source. */
  filesAt(path: string): string[] {
    const files = this.resolved.get(path) ?? this.resolve(path);
    this.resolved.set(path, files);
    return files;
  }

  /** The test files of the Go package with this import path. */
  filesOfPackage(importPath: string): string[] {
    const depth = (file: string): number => segmentsOf(folderOf(file)).length;
    const files = [...this.filesByName.values()].flat().filter((file) => file.endsWith('.go'));
    return best(
      files.filter((file) => depth(file) === 0 || `/${importPath}`.endsWith(`/${folderOf(file)}`)),
      depth,
    );
  }

  private resolve(path: string): string[] {
    const parts = withoutExtension(path)
      .split(/[/\\]/)
      .filter((part) => !/^\.{0,2}$/.test(part));
    const named = this.filesByName.get(parts.at(-1) ?? '') ?? [];
    const shared = (file: string): number =>
      sharedEnding([...withoutExtension(file).split('/'), ''], [...parts, '']) - 1;
    const whole = named.filter((file) => shared(file) >= Math.min(parts.length, file.split('/').length));
    const isCompiled = (file: string): boolean => /\.[cm]?js$/.test(path) && /\.[cm]?tsx?$/.test(file);
    const nearest = best(whole.length > 0 ? whole : named.filter(isCompiled), shared);
    return best(nearest, (file) => Number(path.endsWith(fileNameOf(file))) + Number(file === path));
  }

  /** The files that a case may come from, or `undefined` if it names none. */
  filesOf({ file, classname, suites }: ReportedCase): string[] | undefined {
    const path = file ?? [classname, ...suites].find((name) => this.isPath(name));
    return path === undefined ? undefined : this.filesAt(path);
  }

  isPath(name: string): boolean {
    const extension = name.slice(withoutExtension(name).length);
    if (/\.(test|spec)\.[cm]?[jt]sx?$/.test(name)) return true;
    return this.extensions.has(extension) && extension !== '.go' && this.filesAt(name).length > 0;
  }

  /** The best matches. More than one means that the report does not tell them apart. */
  find(readings: Reading[], reported: ReportedCase, { enclosing = false } = {}): DeclaredTest[] {
    const files = this.filesOf(reported);
    const isInReach = (test: DeclaredTest): boolean => !files || files.includes(test.file);
    const scored = readings
      .flatMap((reading) => this.candidates(reading, enclosing, isInReach))
      .filter(({ test }) => isInReach(test));
    const named = best(scored, ({ score }) => score).map(({ test }) => test);
    const near = best([...new Set(named)], ({ file }) => nearness(file, reported));
    return best(near, ({ isSuite }) => Number(!isSuite));
  }

  /** A title as written beats a template, and a longer template a shorter one. Then the suites around it decide. */
  private candidates(
    { name, around }: Reading,
    enclosing: boolean,
    isInReach: (test: DeclaredTest) => boolean,
  ): { test: DeclaredTest; score: number }[] {
    const isInside = ({ suites }: Entry): boolean =>
      suites.every((parts, index) => fits(parts, around.at(index - suites.length) ?? '\n'));
    const literal = Number.MAX_SAFE_INTEGER / 2;
    const found = (this.byTitle.get(name) ?? []).map((entry) => ({
      test: entry.test,
      score: isInside(entry) ? literal + entry.suites.length : -1,
    }));
    for (const { test, suites } of this.byJoined.get(name) ?? [])
      if (suites.length > 0) found.push({ test, score: literal });
    const mayBeTemplated = !found.some(({ test, score }) => score >= literal && isInReach(test));
    for (const entry of mayBeTemplated ? this.templated : []) {
      const fixedLength = entry.joined.join('').length;
      if (enclosing && fixedLength === 0) continue;
      if (fits(entry.joined, name) || (fits(entry.title, name) && isInside(entry)))
        found.push({ test: entry.test, score: fixedLength });
    }
    return found;
  }
}
