import { Args, defineCommand } from '../../../cli/command.js';
import { contained } from '../../../core/files/paths.js';
import { boardLines, lanesJson, packageJson } from '../board.js';
import { problemsOf } from '../problems.js';
import { missionDir, missionSlugs } from '../read/folder.js';
import { findMission, readMission } from '../read/mission.js';
import { asFindings } from '../read/problem.js';
import { textOf } from './shared.js';

export default defineCommand({
  summary: 'Show the packages of a mission by lane',
  examples: ['arqix work board coupons', 'arqix work board'],
  args: { mission: Args.string({ description: 'The name of its folder; all missions if left out' }) },
  run({ args, config }) {
    contained(config.root, missionDir(config, ''));
    const missions =
      args.mission === undefined
        ? missionSlugs(config).map((slug) => readMission(config, slug))
        : [findMission(config, args.mission)];
    const problems = missions.flatMap((mission) => problemsOf(mission));
    const boards = missions.map((mission) => ({
      mission_slug: mission.slug,
      lanes: lanesJson(mission),
      work_packages: mission.packages.map((wp) => packageJson(mission, wp)),
    }));
    return {
      findings: asFindings(problems),
      findingsAreAside: true,
      // Then the board itself may be wrong.
      failed: problems.some(({ fault }) => fault === 'unreadable' || fault === 'escape'),
      text: textOf(missions.flatMap(boardLines)) || 'there is no mission yet; start one with `arqix work new`',
      data: args.mission === undefined ? { missions: boards } : boards[0],
    };
  },
});
