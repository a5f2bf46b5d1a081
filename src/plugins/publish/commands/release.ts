import { type Command, defineCommand, dryRunFlag, Flags, resultsFlag } from '../../../cli/command.js';
import { ArqixError } from '../../../core/errors.js';
import { repositoryPath } from '../../../core/files/paths.js';
import { stateCounts } from '../../../core/state/states.js';
import { useOneOf } from '../../../core/text/suggest.js';
import { type Content, requireReadable, writeOutput } from '../../assemble/index.js';
import { releasePage } from '../release/page.js';
import { PAPER_FORMATS, printed } from '../release/paper.js';
import { treeText } from '../release/provenance.js';
import { releaseOf } from '../release/release.js';
import { releaseWorkbook } from '../release/workbook.js';
import { bodiesOf } from '../site/body/bodies.js';

const MOST_NAMED = 10;

function formatsNamed(lists: string[]): string[] {
  const formats = [...new Set(lists.flatMap((list) => list.split(',')).map((word) => word.trim().toLowerCase()))];
  const unknown = formats.find((format) => !['html', 'xlsx', ...PAPER_FORMATS].includes(format));
  if (unknown !== undefined) throw new ArqixError(`\`${unknown}\` is no format${useOneOf(unknown, PAPER_FORMATS)}`);
  return formats.filter((format) => PAPER_FORMATS.includes(format));
}

const command: Command = defineCommand({
  summary: 'Write the report to hand over at a release: specification, matrices, evidence and open items',
  description: [
    'Writes release.html, which needs no other file, and release.xlsx.',
    'For results of `arqix test`, the digest in the summary is of the sorted lines `CLASS<tab>NAME<tab>OUTCOME`.',
    'JSON: `passed`, `states`, `open`, `commit`, `date`, `tags`, `clean`, `uncommitted`, `results`, `version`, `files`.',
  ].join('\n\n'),
  examples: [
    'arqix report release --out release --check',
    'arqix report release --out release --since v1.0 --as pdf,docx',
  ],
  flags: {
    out: Flags.string({ summary: 'Folder to write', helpValue: 'DIR', required: true }),
    since: Flags.string({ summary: 'Add what changed since this release', helpValue: 'REV' }),
    as: Flags.string({ summary: 'Also write these formats, through Pandoc', helpValue: 'pdf,docx', multiple: true }),
    stamp: Flags.string({ summary: "The release's name; by default the commit's tag" }),
    check: Flags.boolean({
      summary: 'Exit 1 unless every requirement in force has passed, and the trace has no error',
    }),
    ...resultsFlag,
    ...dryRunFlag,
  },
  async run({ config, corpus: read, flags, format, progress }) {
    const [out, formats, dryRun] = [
      repositoryPath(config.root, flags.out),
      formatsNamed(flags.as ?? []),
      flags['dry-run'],
    ];
    const corpus = await requireReadable(await read());
    const release = await releaseOf(corpus, { out, since: flags.since, stamp: flags.stamp });
    // The workbook is zipped on other threads meanwhile.
    const [workbook, { bodies, page }] = await Promise.all([
      releaseWorkbook(release),
      bodiesOf(release.site).then((bodies) => ({ bodies, page: releasePage(release, bodies) })),
    ]);
    const files = new Map<string, Content>([
      ['release.html', page],
      ['release.xlsx', workbook],
    ]);
    for (const paper of formats) {
      if (!dryRun) progress(`rendering release.${paper}`);
      files.set(`release.${paper}`, dryRun ? '' : printed(release, bodies, paper, format === 'json'));
    }
    await writeOutput(corpus, { folder: out, files, chosenBy: '--out', keepsEdits: true }, { dryRun });

    const { provenance, hasPassed, verdict, inForce, errors } = release;
    const written = [...files.keys()].map((file) => `${out}/${file}`);
    const open = inForce
      .filter(({ state }) => state !== 'passed')
      .map(({ requirement: { id }, state }) => ({ id, state }));
    const isClean = provenance.commit !== null && provenance.uncommitted.length === 0;
    return {
      text: [
        ...written.map((file) => `${dryRun ? 'would write' : 'wrote'} ${file}`),
        ...(isClean ? [] : [`working tree: ${treeText(provenance, () => false)}`]),
        ...open.slice(0, MOST_NAMED).map(({ id, state }) => `  ${id} is ${state}`),
        `${hasPassed ? 'passed' : 'not passed'}: ${verdict}`,
      ].join('\n'),
      data: {
        ...provenance,
        clean: isClean,
        files: written,
        passed: hasPassed,
        states: Object.fromEntries(stateCounts(inForce)),
        open,
        dry_run: dryRun === true,
      },
      findings: [...(flags.check ? errors : []), ...bodies.findings],
      failed: flags.check === true && !hasPassed,
    };
  },
});

export default command;
