import { defineCommand, dryRunFlag, Flags } from '../../../cli/command.js';
import { exclusively } from '../../../cli/writing.js';
import { applyPlan } from '../../../core/files/plan.js';
import { actorOf } from '../append.js';
import { authoringWarnings, warningFinding, warningsJson } from '../authoring.js';
import { planPackage } from '../create.js';
import { slugIn } from '../read/folder.js';
import { readMission } from '../read/mission.js';
import { actorFlag, missionArg } from './shared.js';

const repeated = { multiple: true, multipleNonGreedy: true } as const;

export default defineCommand({
  summary: 'Add a work package to a mission, and start the mission if it is new',
  examples: [
    'arqix work new coupons --title "Reject expired coupons" --requirement REQ-01-01-01-01',
    'arqix work new coupons --title "Show the reason" --depends-on WP01 --criterion "The page names the expiry date"',
  ],
  args: missionArg,
  flags: {
    title: Flags.string({ summary: 'What the package delivers', required: true, helpValue: 'TEXT' }),
    'depends-on': Flags.string({ summary: 'A package that must end first', helpValue: 'WP', ...repeated }),
    requirement: Flags.string({ summary: 'A requirement that it delivers', helpValue: 'ID', ...repeated }),
    criterion: Flags.string({ summary: 'An acceptance criterion', helpValue: 'TEXT', ...repeated }),
    subtask: Flags.string({ summary: 'A step that must be ticked before review', helpValue: 'TEXT', ...repeated }),
    branch: Flags.string({ summary: 'The branch for `work merge`, if it is not MISSION/WP01', helpValue: 'NAME' }),
    ...actorFlag,
    ...dryRunFlag,
  },
  async run(context) {
    const { args, flags, config } = context;
    const slug = slugIn(config, args.mission);
    const corpus = await context.corpus({ cache: 'read' });
    return exclusively(context, async () => {
      const { created, writes } = planPackage(corpus, readMission(config, slug), {
        title: flags.title,
        dependsOn: flags['depends-on'] ?? [],
        requirements: flags.requirement ?? [],
        criteria: flags.criterion ?? [],
        subtasks: flags.subtask ?? [],
        branch: flags.branch,
        actor: actorOf(config.root, flags.actor),
      });
      const dryRun = flags['dry-run'] === true;
      const written = applyPlan(config.root, writes, { dryRun }).map(({ file }) => file);
      const warnings = authoringWarnings(config, [created]);
      const { id, file, lane } = created;
      return {
        findings: warnings.map(warningFinding),
        text: `${dryRun ? 'would create' : 'created'} ${id} in ${file}`,
        data: { mission_slug: slug, wp_id: id, path: file, lane, written, dry_run: dryRun, ...warningsJson(warnings) },
      };
    });
  },
});
