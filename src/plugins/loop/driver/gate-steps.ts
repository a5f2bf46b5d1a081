import { adviceOnNoResults } from '../gate/runners.js';
import { withFlakes } from '../machine/results.js';
import type { Candidate, Run } from '../machine/run.js';
import type { Judgement, NewEvent } from '../record/events.js';
import { writeRunFile } from '../record/journal.js';
import type { Session } from './session.js';

const MOST_LOG_CHARACTERS = 32_000;

function keepLog({ config, run, redactor }: Session, name: string, log: string): void {
  if (log.trim() !== '')
    writeRunFile(
      config.root,
      run,
      `logs/${name}.txt`,
      redactor.output(log.slice(-2 * MOST_LOG_CHARACTERS)).slice(-MOST_LOG_CHARACTERS),
    );
}

export async function measure(session: Session): Promise<NewEvent> {
  const { judgement, known, log, hasHitLimit } = await (await session.judge()).measure();
  keepLog(session, 'baseline', log);
  // Code that hangs is the provider's to mend. Tests that cannot start are not.
  if (judgement.broken && !hasHitLimit)
    return {
      type: 'blocked',
      reason: `before any change, ${judgement.broken}; ${adviceOnNoResults(session.config)}`,
    };
  return { type: 'measured', judgement, known };
}

export async function scan(session: Session): Promise<NewEvent> {
  return {
    type: 'scanned',
    scan: await (await session.judge()).scan(await session.changes(), session.run.candidates.at(-1)?.trajectory),
  };
}

/** What the gate has said before about the very same code. */
function earlierJudgement({ candidates, baseline }: Run, candidate: Candidate): Judgement | undefined {
  const same = candidates.findLast(
    ({ digest, iteration }) => digest === candidate.digest && iteration < candidate.iteration,
  );
  return same?.judgement ?? (candidate.files.length === 0 ? baseline : undefined);
}

export async function test(session: Session): Promise<NewEvent> {
  const { run } = session;
  const candidate = run.candidates.at(-1) as Candidate;
  const { judgement, log } = await (await session.judge()).test(await session.changes(), run.known);
  keepLog(session, candidate.id, log);
  const earlier = earlierJudgement(run, candidate);
  return {
    type: 'judged',
    judgement: earlier ? withFlakes(judgement, earlier) : judgement,
    units: run.setup.costs.test,
  };
}

export async function holdout(session: Session): Promise<NewEvent> {
  return { type: 'held-out', results: await (await session.judge()).holdout(await session.changes()) };
}
