import { messageOf } from '../../../core/errors.js';
import { headroom } from '../machine/budget.js';
import { candidateOf, plus } from '../machine/run.js';
import {
  type Provider,
  ProviderFailure,
  type ProviderReply,
  type ProviderRequest,
  type Usage,
} from '../providers/provider.js';
import { OUTSIDE } from '../providers/registry.js';
import { checkedReply } from '../providers/replies.js';
import type { Call } from '../record/events.js';
import { clipped } from '../record/redact.js';
import { loopSettings } from '../settings.js';
import { toolsOf } from '../workspace/tools.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Session } from './session.js';

/** `value` is left out if nobody served, or the step was handed out. */
export interface Served<T> {
  call: Call;
  value?: T;
}

interface Stop {
  provider: Provider;
  whyNot?: string;
}

export async function routeOf(session: Session, step: Call['step']): Promise<Stop[]> {
  const { run, config, providers } = session;
  const { routes } = config.get(loopSettings);
  const names = (step === 'codegen' && run.setup.providers) || routes[step === 'rubric' ? 'analysis' : step];
  const { engine } = (await session.judge()).parts.target;
  return names
    .map((name) => providers.named(name))
    .map((provider) => ({ provider, whyNot: provider.whyNot?.({ step, run, engine }) }));
}

async function requestFor(
  session: Session,
  workspace: Workspace,
): Promise<Omit<ProviderRequest, 'step' | 'prompt' | 'isLastResort' | 'headroom'>> {
  const { run, bench } = session;
  const judge = await session.judge();
  const { target, sandbox } = judge.parts;
  return {
    run,
    engine: target.engine,
    signal: bench.signal,
    files: () => workspace.read([...(candidateOf(run, run.parent)?.files ?? []), ...target.sources]),
    async exec(command, options) {
      workspace.layOut(toolsOf(judge, session.config.root, command));
      return {
        ...(await sandbox.runAgent(command, options)),
        hasChanged: () => workspace.fromFolder() !== workspace.tree,
      };
    },
  };
}

/** Asks the route's providers in order, until `accept` takes a reply. The step is paid for once, if it is served. */
// arqix:implements REQ-LOOP-05
export async function serve<T>(
  session: Session,
  step: Call['step'],
  prompt: string,
  accept: (reply: ProviderReply, workspace: Workspace) => T,
): Promise<Served<T>> {
  const { run, redactor, bench } = session;
  const [route, workspace] = [await routeOf(session, step), await session.workspace('agent')];
  const request = await requestFor(session, workspace);
  const call: Call = { step, provider: null, skipped: [], units: 0 };
  const units = run.setup.costs[step === 'rubric' ? 'analysis' : step];
  const charge = ({ tokens, usd }: Usage): Call =>
    Object.assign(call, { tokens: plus(call.tokens, tokens), usd: plus(call.usd, usd) });
  const startedAt = performance.now();

  for (const [index, { provider, whyNot }] of route.entries()) {
    const { units: _, ...spent } = run.spent;
    const seconds = spent.seconds + (performance.now() - startedAt) / 1000;
    const left = headroom({
      ...run,
      spent: { units, seconds, tokens: plus(spent.tokens, call.tokens), usd: plus(spent.usd, call.usd) },
    });
    const isCapped = call.skipped.some(({ wasCalled }) => wasCalled) && Object.values(left).includes(0);
    if (whyNot !== undefined || isCapped) {
      call.skipped.push({
        provider: provider.name,
        reason: redactor.output(whyNot ?? 'a cap is used up'),
        wasCalled: false,
      });
      continue;
    }
    if (provider.name === OUTSIDE) return { call: { ...call, provider: OUTSIDE, units } };
    try {
      const isLastResort = route.slice(index + 1).every((later) => later.whyNot !== undefined);
      const reply = checkedReply(await provider.ask({ ...request, step, prompt, isLastResort, headroom: left }));
      charge(reply);
      return { value: accept(reply, workspace), call: { ...call, provider: provider.name, model: reply.model, units } };
    } catch (error) {
      bench.signal.throwIfAborted();
      if (error instanceof ProviderFailure) charge(error.usage);
      call.skipped.push({
        provider: provider.name,
        reason: clipped(redactor.output(messageOf(error)).replace(/\s+/g, ' '), 400),
        wasCalled: true,
      });
    } finally {
      workspace.discard();
    }
  }
  return { call };
}

export function nobodyServes({ step, skipped }: Pick<Call, 'step' | 'skipped'>): string {
  const reasons = skipped.map(({ provider, reason }) => `${provider}: ${reason.replace(/\.$/, '')}`).join('. ');
  const advice = skipped.some(({ wasCalled }) => wasCalled)
    ? ''
    : `; name one under [loop.routes], such as ${step} = ["agent:claude-code"]${step === 'codegen' ? ', or with --provider' : ''}`;
  return `no provider serves ${step}${advice}. ${reasons}`;
}
