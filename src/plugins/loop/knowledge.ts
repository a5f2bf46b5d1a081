import type { Config } from '../../core/config/config.js';
import { withRepositoryLock } from '../../core/files/lock.js';
import { applyPlan } from '../../core/files/plan.js';
import { packageText, readText } from '../../core/files/read.js';
import { lineEndOf } from '../../core/text/lines.js';
import type { Lesson } from './record/events.js';
import { loopSettings } from './settings.js';
import { outlineOf } from './spec/outline.js';

export interface KnowledgeEntry extends Lesson {
  file: string;
  line: number;
}

const ENTRY = /^rule:\s*(.+?)\s*·\s*spec:\s*(.+?)\s*·\s*proved by:\s*(.+?)\s*·\s*added at iteration\s*(\d+)\.?$/i;
const PLACEHOLDER = /^\(none yet\)\s*/m;

function entriesIn(text: string, file: string): KnowledgeEntry[] {
  return outlineOf(text).blocks.flatMap(({ type, text: item, line }) => {
    const [, rule, spec, tests, iteration] = (type === 'item' && ENTRY.exec(item.replace(/\s+/g, ' '))) || [];
    return rule && spec && tests
      ? { rule, spec, tests: tests.split(', '), iteration: Number(iteration), file, line }
      : [];
  });
}

export function readKnowledge(config: Config): KnowledgeEntry[] {
  const file = config.get(loopSettings).knowledge;
  return entriesIn(readText(config.root, file) ?? '', file);
}

export function entryLine({ rule, spec, tests, iteration }: Lesson): string {
  return `- rule: ${rule} · spec: ${spec} · proved by: ${tests.join(', ')} · added at iteration ${iteration}`.replace(
    /\s+/g,
    ' ',
  );
}

/** Appends those lessons whose rule and spec have no entry yet. */
export async function addKnowledge(config: Config, lessons: readonly Lesson[]): Promise<void> {
  if (lessons.length === 0) return;
  const file = config.get(loopSettings).knowledge;
  await withRepositoryLock(config.root, async () => {
    const before = readText(config.root, file);
    const known = entriesIn(before ?? '', file);
    const fresh = lessons.filter(
      ({ rule, spec }) => !known.some((entry) => entry.rule === rule && entry.spec === spec),
    );
    if (fresh.length === 0) return;
    const text = (before ?? packageText('templates/loop/KNOWLEDGE.md')).replace(PLACEHOLDER, '').trimEnd();
    const gap = text === '' || /^- rule:.*(?![\s\S])/m.test(text) ? [] : [''];
    const after = [...(text === '' ? [] : [text]), ...gap, ...fresh.map(entryLine), ''].join(lineEndOf(before ?? ''));
    applyPlan(config.root, [{ file, before, after }]);
  });
}
