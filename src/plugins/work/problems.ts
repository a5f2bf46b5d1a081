import { groupBy } from '../../core/collections.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { findCycles } from '../../core/graph/cycles.js';
import { didYouMean } from '../../core/text/suggest.js';
import { laneNamed } from './lanes.js';
import type { Mission, WorkPackage } from './read/mission.js';
import { type Problem, problem } from './read/problem.js';

function keyIn(wp: WorkPackage, key: string): { file: string; line: number } {
  return { file: wp.file, line: wp.lineOf(key) };
}

function dependencyProblems({ packages }: Mission): Problem[] {
  const byId = new Map(packages.map((wp) => [wp.id, wp]));
  const unknown = packages.flatMap((wp) =>
    wp.dependencies
      .filter((id) => !byId.has(id))
      .map((id) => {
        const message = `${wp.id} depends on \`${id}\`, which is no package of this mission; correct or remove it`;
        return problem('dangling', keyIn(wp, 'dependencies'), message, wp.id);
      }),
  );
  const cycles = findCycles(byId.keys(), (id) => byId.get(id)?.dependencies ?? []).map((ids) => {
    const first = byId.get(ids[0] as string) as WorkPackage;
    const message = `the dependencies of ${ids.join(', ')} form a cycle, so none can start; remove one`;
    return problem('cycle', keyIn(first, 'dependencies'), message, first.id);
  });
  return [...unknown, ...cycles];
}

function logProblems({ slug, meta, log, packages }: Mission): Problem[] {
  const at = ({ line }: { line: number }): { file: string; line: number } => ({ file: log.file, line });
  const problems: Problem[] = [];
  for (const [id, [first]] of groupBy(log.moves, ({ wp }) => wp)) {
    const message = `the log moves ${id}, which has no file in tasks/; restore the file, and cancel the package instead`;
    if (first && !packages.some((wp) => wp.id === id)) problems.push(problem('dangling', at(first), message, id));
  }
  const foreign = log.moves.find(({ mission }) => mission && mission !== slug && mission !== meta.mission_slug);
  if (foreign) {
    const message = `the event is of mission \`${foreign.mission}\`; if that is this one's former name, set it as \`mission_slug\` in meta.json`;
    problems.push(problem('foreign-event', at(foreign), message, foreign.wp));
  }
  for (const wp of packages) {
    const { id, lane, history, statedLane } = wp;
    const moveAgain = `arqix work move ${slug} ${id} --to`;
    for (const { move, rival } of wp.forks) {
      const message = `the log has diverged, as after a merge: ${rival.actor} moved ${id} to ${rival.to} (line ${rival.line}), and ${move.actor} from ${move.from} to ${move.to}; the later move counts, so move it on, or confirm with \`${moveAgain} ${lane} --force --note WHY\``;
      problems.push(problem('fork', at(move), message, id));
    }
    if (statedLane && !history.some(({ from, to }) => [from, to].some((seen) => seen === laneNamed(statedLane)))) {
      const message = `no event puts ${id} in \`${statedLane}\`, and only the log counts; remove the key, and use \`${moveAgain} LANE\``;
      problems.push(problem('unrecorded', keyIn(wp, 'lane'), message, id));
    } else if (history.length === 0) {
      problems.push(problem('unrecorded', wp, `the log has no event for ${id}; run \`${moveAgain} planned\``, id));
    }
  }
  return problems;
}

/** Why an id cannot be a package's requirement, if it cannot. */
export function reasonAgainstRequirement(corpus: Corpus, mission: Mission, id: string): string | undefined {
  const document = corpus.byId(id);
  if (document?.kind === 'requirement' || mission.ownRequirements.has(id)) return undefined;
  if (document) return `${id} is a ${document.kind}, and no requirement; name the requirements that it stands for`;
  const ids = corpus.requirements.map((requirement) => requirement.id);
  return `there is no requirement \`${id}\`${didYouMean(id, ids, 'create it with `arqix req new`')}`;
}

/** All that is wrong with a mission. Without a corpus, its links to requirements are not checked. */
export function problemsOf(mission: Mission, corpus?: Corpus): Problem[] {
  const unknownRequirements = mission.packages
    .filter(({ lane }) => lane !== 'canceled')
    .flatMap((wp) =>
      wp.requirements.flatMap((id) => {
        const reason = corpus && reasonAgainstRequirement(corpus, mission, id);
        return reason ? problem('dangling', keyIn(wp, 'requirement_refs'), reason, wp.id) : [];
      }),
    );
  return [...mission.problems, ...dependencyProblems(mission), ...logProblems(mission), ...unknownRequirements];
}
