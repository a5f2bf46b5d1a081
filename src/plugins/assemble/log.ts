import * as z from 'zod';
import { splitLines, withoutBom } from '../../core/text/lines.js';

const recordSchema = z.object({ doc: z.string(), out: z.string(), include: z.string() });

/** The pages that an assembly log names, or `undefined` if the text is no such log. */
export function loggedPages(text: string): string[] | undefined {
  try {
    return splitLines(withoutBom(text)).flatMap((line) =>
      line === '' ? [] : recordSchema.parse(JSON.parse(line)).out,
    );
  } catch {
    return undefined;
  }
}
