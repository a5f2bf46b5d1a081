import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT, Repo } from './support/repo.ts';

it('the import check names an import upwards, one past an index, and a circle', () => {
  const importing = (path) => `import { a } from '${path}';\n`;
  const { root } = new Repo({
    'core/a.ts': importing('../cli/b.js'),
    'plugins/one/a.ts': importing('../two/inner.js'),
    'plugins/two/a.ts': importing('../one/index.js'),
  });
  const { status, stdout } = spawnSync(process.execPath, [join(PROJECT, 'scripts/check-imports.mjs'), root], {
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  for (const problem of ['which is above it', "use that plugin's index.ts", 'in a circle'])
    expect(stdout).toContain(problem);
});
