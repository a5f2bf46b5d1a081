import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { exampleRepo, PROJECT } from '../../support/repo.js';

export const LOG = 'missions/m/status.events.jsonl';

/** The example repository with a mission `m`. Each entry holds the further flags of one package. */
export function missionRepo(...packages) {
  const repo = exampleRepo();
  for (const [index, flags] of packages.entries()) repo.must(`work new m --title Part${index + 1} ${flags}`.trim());
  return repo;
}

export const approve = (repo, wp) => repo.must(`work move m ${wp} --to approved --force --note reviewed`);

export const eventsOf = (repo, log = LOG) =>
  repo
    .read(log)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const checksOf = ({ blockers }) => blockers.map(({ wp_id, check }) => `${wp_id} ${check}`);

/** What a published schema holds against a value; `null` if nothing. */
export function schemaErrors(name, value) {
  const validate = addFormats(new Ajv()).compile(JSON.parse(readFileSync(join(PROJECT, 'docs/schemas', name), 'utf8')));
  validate(value);
  return validate.errors;
}

/** `work accept`, held to its schema. */
export function accept(repo, mission = 'm') {
  const result = repo.json(`work accept ${mission}`);
  expect(schemaErrors('accept.schema.json', result)).toBeNull();
  expect(result.status).toBe(result.ok ? 0 : 1);
  return result;
}
