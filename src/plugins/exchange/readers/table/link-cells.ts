import { linksIn } from '../../exported-row.js';
import type { Link } from '../../model.js';

/** As in `has parent: A-1, refines: A-2`. */
const ROLE = /(?:^|[,;])[ \t]*([a-z][\w:/-]*(?: [a-z]+)*):[ \t]+/gm;
/** As in `A-1 - Stop the pump`, but not the range `A-1 - A-5`. */
const TITLED = /^(\S*\d\S*) [-–] (?!\S*\d\S*$)/;
/** Doorstop's own CSV export puts a stamp after each link. */
const STAMP = /:[\w-]{32,43}=?$/;

function targetsIn(list: string): string[] {
  const entries = list.split(/[,;]/).map((entry) => entry.trim());
  const titled = entries.flatMap((entry) => TITLED.exec(entry)?.[1] ?? (/^\S*\d\S*$/.test(entry) ? entry : []));
  // A title may hold commas of its own.
  if (entries.some((entry) => TITLED.test(entry))) return titled;
  return linksIn(list).map(({ target }) => target.replace(STAMP, '').replace(/^\[(.+)\]$/, '$1'));
}

/** The links that people and other tools write in a cell. A role holds to the end of its line, or the next role. */
export function typedLinks(cell: string, usual = 'derived-from'): Link[] {
  return cell.split('\n').flatMap((line) => {
    const parts = [usual, ...line.split(ROLE)];
    return parts.flatMap((list, index) =>
      index % 2 === 0 ? [] : targetsIn(list).map((target) => ({ property: parts[index - 1] as string, target })),
    );
  });
}

/** Whether the cell says more than its links keep. */
export function namesRolesOrTitles(cell: string): boolean {
  return cell.search(ROLE) >= 0 || / [-–] /.test(cell);
}
