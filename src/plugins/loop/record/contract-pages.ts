import { codeSpan, markdownText } from '../../../core/text/tables.js';
import { isGreen } from '../machine/results.js';
import type { Candidate, Run } from '../machine/run.js';
import { activeTask, bundlePath } from './contract-records.js';
import { ENDINGS } from './events.js';
import { bestBefore, gateCommand, scoreAt, stateOf } from './facts.js';

// The texts of a run that loop-engineer 0.12 reads.

export const oneLine = (text: string): string => markdownText(text.replace(/\s+/g, ' ').trim());

export function page(...parts: (string | false | undefined)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function specPage({ brief }: Run): string {
  const criteria = brief.requirements.map(({ id, text }, index) => {
    const tests = brief.checks.filter(({ requirements }) => requirements.includes(id));
    return [`${index + 1}. ${oneLine(`${id}: ${text}`)}`, ...tests.map(({ name }) => `    - ${oneLine(name)}`)].join(
      '\n',
    );
  });
  return page(
    `# ${oneLine(brief.id)}`,
    oneLine(brief.goal),
    brief.contract && codeSpan(brief.contract.replace(/\s+/g, ' ')).markdown,
    '## Success Criteria',
    criteria.join('\n'),
    brief.holdout > 0 ? `Held out: ${brief.holdout} more.` : 'There is no holdout.',
  );
}

function workflowPage(run: Run): string {
  const { caps, costs, waitsForApproval } = run.setup;
  const prices = Object.entries(costs).map(([step, units]) => `${step} ${units}`);
  return page(
    '# Workflow',
    [
      '- The run plans, checks the plan, and only then executes it.',
      `- Each candidate is scanned, then judged in a fresh copy, as by ${codeSpan(gateCommand(run)).markdown}.`,
      `- Caps: ${caps.iterations} iterations and ${caps.units} units (${prices.join(', ')}).`,
      `- After ${caps.repairs} repairs without progress: a new plan, then a revert to the best candidate, then the approval gate.`,
      `- At the approval gate the run ${waitsForApproval ? 'waits for a person' : 'ends, since no person is there'}.`,
      `- It ends as one of ${ENDINGS.join(', ')}.`,
    ].join('\n'),
  );
}

/** Plain block YAML, which the contract's reader takes without a YAML library. */
function manifest({ id, setup }: Run): string {
  return page(
    [
      ...['schema: loop-engineer/manifest@1', `loop: ${id}`, 'approval_gates:', '  - repairs_past_the_cap'],
      ...['policies:', `  repair_cap: ${setup.caps.repairs}`, '  plan_then_execute: true'],
      ...['terminal_states:', ...ENDINGS.map((name) => `  - ${name}`)],
    ].join('\n'),
  );
}

const ESCALATION_TOKENS = { replan: 'replanned', revert: 'reverted', approval: 'approval_requested' };

/** Success is claimed by the verdict alone, so a green iteration has no token until the run has ended. */
function tokenOf(run: Run, candidate: Candidate | undefined): string | undefined {
  if (candidate === run.candidates.at(-1) && run.phase === 'terminal')
    return stateOf(run) === 'Succeeded' ? 'task_passed' : 'terminated';
  if (candidate?.escalation) return ESCALATION_TOKENS[candidate.escalation];
  return candidate && candidate !== run.candidates.at(-1) ? 'repair_triggered' : undefined;
}

function logEntry(run: Run, candidate: Candidate | undefined): string {
  const { id = null, iteration = 0, parent = null, attempt = 0, at = run.startedAt } = candidate ?? {};
  const best = Math.max(scoreAt(run, id), scoreAt(run, bestBefore(run, { iteration })));
  const repair = attempt > 0 ? ` attempt=${attempt} productive=${scoreAt(run, id) > scoreAt(run, parent)}` : '';
  const token = tokenOf(run, candidate);
  const lines = [
    `- progress: active_task=${activeTask(run, parent)} best_score=${best}${repair}`,
    (candidate ? candidate.judgement : isGreen(run.baseline)) && `- bundle: ${bundlePath(iteration)}`,
    token && `- outcome: \`${token}\``,
  ];
  return `## Iteration ${iteration} — ${at}\n\n${lines.filter(Boolean).join('\n')}`;
}

function runLog(run: Run): string {
  const hasEnded = run.phase === 'terminal';
  const entries = run.candidates.filter(({ judgement }) => judgement || hasEnded);
  return page(
    `# Run log: ${run.id}`,
    ...(entries.length === 0 && hasEnded ? [undefined] : entries).map((candidate) => logEntry(run, candidate)),
  );
}

export function contractPages(run: Run): [string, string][] {
  return [
    ['SPEC.md', specPage(run)],
    ['WORKFLOW.md', workflowPage(run)],
    ['.loop/manifest.yaml', manifest(run)],
    ['RUNLOG.md', runLog(run)],
  ];
}
