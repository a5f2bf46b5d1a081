import { it } from 'vitest';
import { builtInPlugins } from '../../src/built-in-plugins.js';
import { configFrom } from '../../src/core/config/config.js';
import { contributed } from '../../src/core/contributions.js';
import { PROJECT, Repo } from '../support/repo.ts';
import { expectPromisesKept } from './promised.ts';

const config = configFrom(PROJECT, null, builtInPlugins);

function usesOf(id, { args = {}, flags = {}, formats = [] }) {
  const flagUses = ([name, { type, options }]) =>
    type === 'boolean' ? [`--${name}`] : (options ?? ['VALUE']).map((value) => `--${name} ${value}`);
  return [
    '',
    ...Object.values(args).flatMap(({ options }, index) => options ?? `ARGUMENT-${index + 1}`),
    ...Object.entries(flags).flatMap(flagUses),
    ...formats.map((format) => `--format ${format}`),
  ].map((use) => `${id} ${use}`.trimEnd());
}

function keysOf({ properties = {}, additionalProperties, items, anyOf = [], enum: values = [] }, path) {
  return [
    ...values.map((value) => `${path} = ${value}`),
    ...anyOf.flatMap((choice) => keysOf(choice, path)),
    ...(items ? keysOf(items, path) : []),
    ...Object.entries({ ...properties, ...(additionalProperties && { '*': additionalProperties }) }).flatMap(
      ([key, schema]) => [`${path}.${key}`, ...keysOf(schema, `${path}.${key}`)],
    ),
  ];
}

// arqix:verifies REQ-CLI-04
it('keeps every command, argument and flag', async () => {
  const commands = builtInPlugins.flatMap((plugin) => Object.entries(plugin.commands ?? {}));
  const uses = await Promise.all(commands.map(async ([id, load]) => usesOf(id, (await load()).default)));
  await expectPromisesKept('commands.txt', uses.flat());
});

// arqix:verifies REQ-CLI-04
it('keeps every rule id, and every step of verify', async () => {
  const [rules, steps] = [await contributed(config, 'rules'), await contributed(config, 'gateSteps')];
  await expectPromisesKept('rules.txt', [
    ...rules.map(({ id, name }) => `${id} ${name}`),
    ...steps.map(({ name }) => `step ${name}`),
  ]);
});

// arqix:verifies REQ-CLI-04
it('keeps every key of arqix.toml', async () => {
  await expectPromisesKept('configuration.txt', keysOf(JSON.parse(new Repo().must('config schema')), ''));
});
