import type { Finding } from '../../../../core/findings/finding.js';
import { isIsoDate } from '../../../../core/text/dates.js';
import type { Item } from '../../model.js';
import { raised } from '../../rules.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/;
const NAMED = [
  /^(?<day>\d\d?)\.?[ -](?<month>[a-z]{3,})\.?[ -](?<year>\d{4})$/i,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4})$/i,
];
const DAY_FIRST = [YEAR_FIRST, ...NAMED, /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/];
const MONTH_FIRST = [YEAR_FIRST, ...NAMED, /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4})$/];

function isoDate(text: string, spellings: RegExp[]): string | undefined {
  const { year, month = '', day = '' } = spellings.map((spelling) => spelling.exec(text)?.groups).find(Boolean) ?? {};
  const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const date = `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return isIsoDate(date) ? date : undefined;
}

/** Writes each column that holds only dates as YYYY-MM-DD, if its values show which number is the day. */
export function spellDatesAlike(items: Item[], findings: Finding[]): void {
  for (const name of new Set(items.flatMap(({ properties }) => Object.keys(properties)))) {
    const holders = items.filter(({ properties }) => Object.hasOwn(properties, name));
    const written = holders.map(({ properties }) => String(properties[name]));
    const [reading, other] = [DAY_FIRST, MONTH_FIRST]
      .filter((spellings) => written.every((text) => isoDate(text, spellings)))
      .map((spellings) => written.map((text) => isoDate(text, spellings) as string));
    if (!reading) continue;
    const doubtful = other?.findIndex((date, index) => date !== reading[index]) ?? -1;
    if (doubtful < 0)
      for (const [index, { properties }] of holders.entries()) properties[name] = reading[index] as string;
    else {
      const message = `\`${written[doubtful]}\` may have the day or the month first, so \`${name}\` is kept as text; write its dates as YYYY-MM-DD`;
      findings.push(raised('not-carried-over', (holders[doubtful] as Item).place, message));
    }
  }
}
