import { isAcceptableEnding } from './lanes.js';
import type { Mission, WorkPackage } from './read/mission.js';

/** The dependency gate: what a package still waits for, each with the reason. */
// arqix:implements REQ-WORK-06
export function unmetDependencies({ packages }: Mission, wp: WorkPackage): { id: string; why: string }[] {
  return wp.dependencies.flatMap((id) => {
    const dependency = packages.find((other) => other.id === id);
    if (!dependency) return { id, why: `${id} does not exist` };
    if (isAcceptableEnding(dependency.lane, dependency)) return [];
    return { id, why: `${id} is ${dependency.lane === 'canceled' ? 'canceled without a note' : dependency.lane}` };
  });
}
