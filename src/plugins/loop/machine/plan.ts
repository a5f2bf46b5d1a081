import type { Brief, Task } from '../record/events.js';

/** One task for each requirement. */
export function plainPlan({ requirements }: Brief): Task[] {
  return requirements.map(({ id, text }) => ({ title: text, requirements: [id] }));
}

/** What a plan lacks: each requirement needs a task, and each task a gate. */
export function critique(brief: Brief, tasks: readonly Task[]): string[] {
  const ids = brief.requirements.map(({ id }) => id);
  const planned = new Set(tasks.flatMap(({ requirements }) => requirements));
  const ungated = tasks.filter(
    ({ requirements }) => requirements.length === 0 || requirements.some((id) => !ids.includes(id)),
  );
  return [
    ...ids.filter((id) => !planned.has(id)).map((id) => `the plan gives ${id} no task`),
    ...ungated.map(({ title }) => `the task "${title}" is for no requirement that has a gate`),
  ];
}
