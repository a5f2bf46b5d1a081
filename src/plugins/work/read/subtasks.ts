import type { Log } from './log.js';
import type { Passage } from './markdown.js';
import type { PackageFile } from './package-file.js';

export interface Subtask {
  text: string;
  file: string;
  line: number;
  done: boolean;
}

const SUBTASK_ID = /^T\d+\b/;

export function isSubtaskHeading(heading: string): boolean {
  return /^(included )?sub-?tasks?\b/i.test(heading);
}

/** The checkboxes of a package's subtasks, in its own file and in the mission's list of tasks. */
export function subtasksOf(written: PackageFile, tasks: { file: string; passages: Passage[] }, log: Log): Subtask[] {
  const idOf = ({ text }: Passage): string => SUBTASK_ID.exec(text)?.[0] ?? '';
  // Deeper down, a checkbox is a step or a check of one subtask.
  const isOwn = (box: Passage): boolean =>
    idOf(box) !== '' || /^(included )?sub-?tasks\b/i.test(box.headings.at(-1) ?? '');
  const boxes = [
    ...written.passages.filter(isOwn).map((box) => ({ ...box, file: written.file })),
    ...tasks.passages
      .filter((box) => written.subtasks.includes(idOf(box)))
      .map((box) => ({ ...box, file: tasks.file })),
  ].filter(({ checked }) => checked !== undefined);
  const ticked = new Set(boxes.filter(({ checked }) => checked).map(idOf));
  return boxes.map((box) => {
    const id = idOf(box);
    const done = id === '' ? box.checked === true : (log.closedSubtasks.get(`${written.id} ${id}`) ?? ticked.has(id));
    return { text: box.text, file: box.file, line: box.line, done };
  });
}
