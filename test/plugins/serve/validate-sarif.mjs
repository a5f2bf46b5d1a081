// validate-sarif.mjs SCHEMA LOG...: fails unless each log is valid, and has results.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';

const [schema, ...logs] = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file, 'utf8')));
// The schema declares draft 4, and means the same in draft 7.
const { $schema, id, ...rules } = schema;
const isValid = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(rules);
for (const log of logs) {
  assert.ok(isValid(log), JSON.stringify(isValid.errors));
  assert.ok(log.runs[0].results.length > 0);
}
assert.ok(!isValid({ ...logs[0], runs: [{}] }));
console.log(`${logs.length} SARIF logs are valid`);
