import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { defineCommand, dryRunFlag, Flags } from '../../../cli/command.js';
import { exclusively } from '../../../cli/writing.js';
import { applyPlan } from '../../../core/files/plan.js';
import { packagePath, packageText, readBytes } from '../../../core/files/read.js';
import { folderOfKind } from '../places.js';
import { loopSettings } from '../settings.js';

export default defineCommand({
  summary: 'Write KNOWLEDGE.md and, if asked, example specs that run with no key',
  description: 'A file that exists is left as it is.',
  examples: ['arqix loop init --example'],
  flags: {
    example: Flags.boolean({ summary: 'Also write three specs with their rule libraries, and two skills' }),
    ...dryRunFlag,
  },
  async run({ config, flags }) {
    const { example, 'dry-run': dryRun } = flags;
    const { root } = config;
    const examples = (example ? (['spec', 'skill'] as const) : []).flatMap((kind) =>
      readdirSync(packagePath(`templates/loop/${kind}s`))
        .sort()
        .map((name) => ({ file: posix.join(folderOfKind(config, kind), name), template: `${kind}s/${name}` })),
    );
    const wanted = [{ file: config.get(loopSettings).knowledge, template: 'KNOWLEDGE.md' }, ...examples];
    const write = async (): Promise<string[]> => {
      const fresh = wanted.filter(({ file }) => readBytes(root, file) === null);
      return applyPlan(
        root,
        fresh.map(({ file, template }) => ({ file, before: null, after: packageText(`templates/loop/${template}`) })),
        { dryRun },
      ).map(({ file }) => file);
    };
    const written = await exclusively({ config, flags }, write);
    const lines = wanted.map(
      ({ file }) => `${written.includes(file) ? (dryRun ? 'would write' : 'wrote') : 'kept'} ${file}`,
    );
    return {
      text: [...lines, ...(example && !dryRun ? ['next: arqix loop run slug'] : [])].join('\n'),
      data: { written },
    };
  },
});
