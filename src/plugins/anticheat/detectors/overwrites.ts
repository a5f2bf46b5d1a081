import type { Change } from '../change.js';
import { comparisonsIn } from '../checks/comparisons.js';
import { owningTest } from '../checks/declarations.js';
import { type Statement, subtreeOf } from '../code/statements.js';
import { finding, type ScanFinding } from '../finding.js';

const targetOf = ({ shape }: Statement): string | undefined =>
  /^([\w$]+(?:\.\w+|\[[^\]]*\])*)[-+*]?=(?!=)/.exec(shape)?.[1];

function mentions({ shape }: Statement, target: string): boolean {
  return new RegExp(`(?<![\\w$.])${target.replace(/\W/g, '\\$&')}(?![\\w$])`).test(shape);
}

/** A new assignment to something that the test had already, and that an old check or loop reads next. */
function overwrites(statement: Statement, { before, after }: Change): boolean {
  const target = targetOf(statement);
  const root = target?.match(/^[\w$]+/)?.[0];
  if (!target || !root || /^(err|_)$/.test(root)) return false;
  if (before.tests.some((old) => before.own.has(old) && mentions(old, target) && old.shape.includes('='))) return false;
  const test = owningTest(statement);
  if (test ? after.own.has(test) : !statement.piece.isPartial) return false;
  const members = test ? subtreeOf(test) : statement.piece.statements;
  const at = members.indexOf(statement);
  const isPart = target !== root;
  const reader = members.slice(at + 1).find((later) => mentions(later, target) || (isPart && mentions(later, root)));
  if (!reader || after.own.has(reader) || targetOf(reader) === target) return false;
  const comparisons = comparisonsIn(reader.shape.startsWith('if') ? (reader.children[0] ?? reader) : reader);
  // Setting one field and checking another is how a test prepares.
  const value = statement.tokens.findLast(({ kind }) => kind !== 'mark');
  const isRead =
    mentions(reader, target) ||
    (value?.kind !== 'word' && comparisons.some(({ tokens }) => tokens.some(({ text }) => text === value?.text)));
  const isKnown = !test || isPart || members.slice(0, at).some((earlier) => mentions(earlier, root));
  return isRead && isKnown && (comparisons.length > 0 || /^for\b/.test(reader.shape));
}

export function overwrittenValues(change: Change): ScanFinding[] {
  return change.addedTests
    .filter((statement) => overwrites(statement, change))
    .map((statement) =>
      finding('weakened-assertion', statement, 'this overwrites a value just before the test checks it; remove it'),
    );
}
