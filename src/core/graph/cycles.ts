import { compareText } from '../text/order.js';

/**
 * The groups of nodes that reach each other, each sorted; a node that points at itself is a group too.
 * Tarjan's algorithm, with its own stack so that a long chain cannot overflow.
 */
export function findCycles(nodes: Iterable<string>, successorsOf: (node: string) => readonly string[]): string[][] {
  const order = new Map<string, number>();
  const lowest = new Map<string, number>();
  const pending: string[] = [];
  const cycles: string[][] = [];
  const path: { node: string; successors: readonly string[]; next: number }[] = [];

  const enter = (node: string): void => {
    lowest.set(node, order.size);
    order.set(node, order.size);
    pending.push(node);
    path.push({ node, successors: successorsOf(node), next: 0 });
  };
  const lower = (node: string, through: string): void => {
    lowest.set(node, Math.min(lowest.get(node) as number, lowest.get(through) ?? Number.POSITIVE_INFINITY));
  };

  for (const start of nodes) {
    if (!order.has(start)) enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { node, successors } = step;
      const successor = successors[step.next++];
      if (successor !== undefined) {
        if (order.has(successor)) lower(node, successor);
        else enter(successor);
        continue;
      }
      path.pop();
      if (lowest.get(node) === order.get(node)) {
        const group = pending.splice(pending.lastIndexOf(node));
        for (const member of group) lowest.delete(member);
        if (group.length > 1 || successors.includes(node)) cycles.push(group.sort(compareText));
      } else lower(path.at(-1)?.node as string, node);
    }
  }
  return cycles;
}
