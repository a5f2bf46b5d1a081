import { ArqixError } from '../errors.js';

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;

/** Whether the text is `YYYY-MM-DD` and a day of the calendar. */
export function isIsoDate(text: string): boolean {
  const match = ISO_DATE.exec(text);
  if (!match) return false;
  const [month, day] = [Number(match[2]), Number(match[3])];
  if (month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || new Date(Date.UTC(Number(match[1]), month - 1, day)).getUTCDate() === day;
}

/** The date to write into documents: the given one, else SOURCE_DATE_EPOCH, else today, in UTC. */
export function effectiveDate(given?: string): string {
  if (given !== undefined) {
    if (!isIsoDate(given)) throw new ArqixError(`\`${given}\` is not a calendar date; write it as YYYY-MM-DD`);
    return given;
  }
  const epoch = process.env.SOURCE_DATE_EPOCH;
  if (epoch && !/^\d{1,11}$/.test(epoch)) {
    throw new ArqixError(`SOURCE_DATE_EPOCH is \`${epoch}\`; set it to a number of seconds since 1970, or unset it`);
  }
  return (epoch ? new Date(Number(epoch) * 1000) : new Date()).toISOString().slice(0, 10);
}
