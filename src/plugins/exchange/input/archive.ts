import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { ArqixError, messageOf } from '../../../core/errors.js';
import { tidyPath } from '../../../core/files/paths.js';
import { IMPORT_LIMITS, inMebibytes } from '../limits.js';

const NO_CONTENT = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/;
const UTF8_NAME = 0x800;

export function isArchive(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
}

/** macOS writes UTF-8 names without saying so. */
function nameOf({ fileName, fileNameRaw, generalPurposeBitFlag }: yauzl.Entry): string {
  const asUtf8 = fileNameRaw.toString();
  return tidyPath(generalPurposeBitFlag & UTF8_NAME || asUtf8.includes('\uFFFD') ? fileName : asUtf8);
}

/** The files of a ZIP archive, in memory. yauzl refuses a path that escapes, and an entry larger than it claims. */
// arqix:implements REQ-EXCHANGE-05
export async function unpacked(bytes: Buffer, file: string): Promise<Map<string, Buffer>> {
  const { archiveEntries, unpackedBytes, fileBytes } = IMPORT_LIMITS;
  const refusal = (what: string): ArqixError => new ArqixError(`the archive ${what}; export less at a time`, { file });
  try {
    const archive = await yauzl.fromBufferPromise(bytes);
    if (archive.entryCount > archiveEntries) throw refusal(`holds more than ${archiveEntries} entries`);
    const entries: yauzl.Entry[] = [];
    for await (const entry of archive.eachEntry()) if (!NO_CONTENT.test(entry.fileName)) entries.push(entry);
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > unpackedBytes)
      throw refusal(`unpacks to more than the limit of ${inMebibytes(unpackedBytes)}`);
    const large = entries.find((entry) => entry.uncompressedSize > fileBytes);
    if (large) throw refusal(`holds \`${large.fileName}\`, which is past the limit of ${inMebibytes(fileBytes)}`);
    const files = new Map<string, Buffer>();
    for (const entry of entries) files.set(nameOf(entry), await buffer(await archive.openReadStreamPromise(entry)));
    return files;
  } catch (error) {
    if (error instanceof ArqixError) throw error;
    const escaping = /^(?:invalid relative|absolute) path: (.*)/s.exec(messageOf(error))?.[1];
    const reason = escaping
      ? `the entry \`${escaping}\` leads outside the archive`
      : `the archive is damaged or cut off: ${messageOf(error).replace(/\..*/s, '')}`;
    throw new ArqixError(`${reason}; export it again`, { file });
  }
}
