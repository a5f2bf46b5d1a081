import type * as z from 'zod';
import { memoized } from '../../core/collections.js';
import type { Config } from '../../core/config/config.js';
import { contributed, type GateStep, type ReportUnit } from '../../core/contributions.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError, messageOf } from '../../core/errors.js';
import type { Location } from '../../core/findings/finding.js';
import type { Rule } from '../../core/findings/rule.js';
import type { Command } from '../command.js';
import type { Plugin } from '../plugin.js';
import { commandShape, listShapes, renderedShape, reportedShape, resultShape } from './shapes.js';

/** Turns whatever goes wrong in one plugin into a message that names it. */
export class Blame {
  constructor(
    private readonly specifier: string,
    private readonly locate: () => Location,
  ) {}

  error(fault: string): ArqixError {
    return new ArqixError(`plugin \`${this.specifier}\`: ${fault}; mend it, or pass --no-plugins`, this.locate());
  }

  shaped<T>(what: string, shape: z.ZodType, value: T): T {
    const issue = shape.safeParse(value).error?.issues[0];
    if (!issue) return value;
    const key = issue.path.length > 0 ? `\`${issue.path.join('.')}\`: ` : '';
    throw this.error(`${what} is malformed: ${key}${issue.message.replace(/^Invalid \w+: /, '')}`);
  }

  /** Runs the plugin's code. It stays synchronous if that is. */
  run<T>(what: string, action: () => T): T {
    const fail = (error: unknown): never => {
      if (error instanceof ArqixError) throw error;
      if (process.env.ARQIX_DEBUG) console.error(error);
      throw this.error(`${what} failed: ${messageOf(error).split('\n')[0]}`);
    };
    try {
      const result = action();
      return result instanceof Promise ? (result.catch(fail) as T) : result;
    } catch (error) {
      return fail(error);
    }
  }

  async result<T>(what: string, shape: z.ZodType, action: () => T | Promise<T>): Promise<T> {
    return this.shaped(`the result of ${what}`, shape, await this.run(what, action));
  }
}

function guardRule(blame: Blame, rule: Rule): Rule {
  const what = `rule ${rule.id}`;
  return {
    ...rule,
    check: (corpus, report) =>
      blame.run(what, () =>
        rule.check?.(corpus, (where, message, more) => {
          blame.shaped(`a finding of ${what}`, reportedShape, { where, message });
          const fix = more?.fix;
          report(
            where,
            message,
            fix ? { ...more, fix: (text) => blame.run(`a fix of ${what}`, () => fix(text)) } : more,
          );
        }),
      ),
  };
}

function guardUnit(blame: Blame, unit: ReportUnit): ReportUnit {
  return { ...unit, render: (corpus) => blame.result(`report ${unit.path}`, renderedShape, () => unit.render(corpus)) };
}

function guardStep(blame: Blame, step: GateStep): GateStep {
  const what = `step ${step.name}`;
  return {
    name: step.name,
    joins: (corpus) => blame.run(what, () => step.joins?.(corpus)),
    run: (corpus) => blame.result(what, resultShape, () => step.run(corpus)),
  };
}

function guardCommands(blame: Blame, commands: Plugin['commands'] = {}): Plugin['commands'] {
  const entries = Object.entries(commands).map(([id, load]) => {
    const what = `command \`${id}\``;
    const guarded = async (): Promise<{ default: Command }> => {
      const command = blame.shaped(what, commandShape, await blame.run(`loading ${what}`, load)).default;
      return { default: { ...command, run: (context) => blame.result(what, resultShape, () => command.run(context)) } };
    };
    return [id, guarded];
  });
  return Object.fromEntries(entries);
}

/** The loop's extension point, whose shape only the loop knows. */
async function guardExtension(blame: Blame, load: () => object | Promise<object>): Promise<object> {
  const hooks = Object.entries((await blame.run('`loop`', load)) ?? {}).map(([name, hook]) => [
    name,
    (...args: unknown[]) => blame.run(`\`loop.${name}\``, () => hook(...args)),
  ]);
  return Object.fromEntries(hooks);
}

type Named = { rules: Rule; reportUnits: ReportUnit; gateSteps: GateStep };
type Body<T> = (corpus: Corpus) => T;

/** The plugin, with each contribution checked when it loads and blamed when it fails. `earlier` keep their names. */
// arqix:implements REQ-SERVE-04
export function guarded(plugin: Plugin & { loop?: () => object }, blame: Blame, earlier: readonly Plugin[]): Plugin {
  const named = <Slot extends keyof Named>(
    slot: Slot,
    namesOf: (item: Named[Slot]) => string[],
    guard: (blame: Blame, item: Named[Slot]) => Named[Slot],
  ): ((config: Config) => Promise<Named[Slot][]>) =>
    // Results are kept by rule object, so each configuration must get the same ones again.
    memoized(async (config: Config) => {
      const loaded = await blame.run(`\`${slot}\``, async () => (plugin[slot] ? plugin[slot](config) : []));
      const items = blame.shaped(`\`${slot}\``, listShapes[slot], loaded as Named[Slot][]);
      const others = items.length === 0 ? [] : await contributed({ ...config, plugins: earlier }, slot);
      const taken = new Set((others as Named[Slot][]).flatMap(namesOf));
      const clash = items.flatMap(namesOf).find((name) => taken.has(name) || !taken.add(name));
      if (clash) throw blame.error(`the name \`${clash}\` in \`${slot}\` is taken`);
      return items.map((item) => guard(blame, item));
    });
  const bodies =
    <T>(slot: string, load?: (config: Config) => Body<T>[] | Promise<Body<T>[]>) =>
    async (config: Config): Promise<Body<T>[]> => {
      const loaded = await blame.result(`\`${slot}\``, listShapes.bodies, () => load?.(config) ?? []);
      return loaded.map((body) => (corpus) => blame.run(`\`${slot}\``, () => body(corpus)));
    };
  const { loop } = plugin;
  return {
    ...plugin,
    ...(loop && { loop: () => guardExtension(blame, loop) }),
    commands: guardCommands(blame, plugin.commands),
    rules: named('rules', ({ id, name }) => [id, name], guardRule),
    reportUnits: named('reportUnits', ({ path }) => [path], guardUnit),
    gateSteps: named('gateSteps', ({ name }) => [name], guardStep),
    snapshotExtras: bodies('snapshotExtras', plugin.snapshotExtras),
    graphSources: bodies('graphSources', plugin.graphSources),
  };
}
