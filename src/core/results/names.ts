import type { TestFacts } from '../code/facts.js';
import type { ReportedCase } from './junit.js';

// How runners spell the name of a test. JUnit XML has no standard for it.

/** A test or suite in the code. */
export interface DeclaredTest extends TestFacts {
  file: string;
}

/** Runners fold white space, and Go writes it as `_`. */
export function plainName(name: string): string {
  return name
    .normalize('NFC')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

const PLACEHOLDER = /%[sdifjoOpc#$]|\$\{[^}]*\}|\$[\w#]+(?:\.\w+)*/;

/** The fixed parts of a title that a runner fills in, such as `adds %i to $total`. One part for any other. */
export function fixedParts(title: string): string[] {
  return title.split(PLACEHOLDER).map((part) => plainName(part.replaceAll('%%', '%')));
}

export function fits(parts: string[], name: string): boolean {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (parts.length === 1) return first === name;
  let offset = name.startsWith(first) ? first.length : -1;
  for (const part of parts.slice(1, -1)) {
    const found = offset < 0 ? -1 : name.indexOf(part, offset);
    offset = found < 0 ? -1 : found + part.length;
  }
  return offset >= 0 && name.length - last.length >= offset && name.endsWith(last);
}

/** `a.b.C$D`, `crate::module` and `example.org/shop/cart` as their parts. */
export function segmentsOf(qualifiedName: string): string[] {
  return qualifiedName.split(/::|[./\\$#]/).filter(Boolean);
}

/** One way to take a case's name apart. */
export interface Reading {
  name: string;
  /** What the case says lies around it, outermost first. */
  around: string[];
}

function reading(path: string[]): Reading {
  return { name: plainName(path.at(-1) ?? ''), around: path.slice(0, -1).map(plainName) };
}

/** The names from the outermost suite to the case, in each way that its name can be split. */
function pathsOf({ name, classname, suites }: ReportedCase): string[][] {
  const paths = [[...suites, name]];
  if (/ [>›] /.test(name)) paths.push(name.split(/ [>›] /));
  if (/^(Test|Fuzz)\S*\//.test(name)) paths.push(name.replace(/#\d\d+(?=\/|$)/g, '').split('/'));
  const identifier = /^([\p{L}\p{N}_:.$#/]+)(?:[[(].*| \[.*)?$/su.exec(name)?.[1];
  if (identifier && !/^(Test|Fuzz)\S*\//.test(name)) paths.push([...segmentsOf(classname), ...segmentsOf(identifier)]);
  return paths;
}

export function readingsOf(reported: ReportedCase): Reading[] {
  return pathsOf(reported).map(reading);
}

/** Readings of what holds the case, nearest first: a test with subtests that are named at run time, or a suite. */
export function enclosingReadingsOf(reported: ReportedCase): Reading[][] {
  const paths = pathsOf(reported);
  const depth = Math.max(...paths.map(({ length }) => length));
  return Array.from({ length: depth - 1 }, (_, level) =>
    paths.filter(({ length }) => length > level + 1).map((path) => reading(path.slice(0, -level - 1))),
  );
}
