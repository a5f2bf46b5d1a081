import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ArqixError, messageOf, systemCodeOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import { contained } from './paths.js';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Keeps a byte order mark, so that an edit can write it back. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new ArqixError('the file is not UTF-8; save it with that encoding', { file, line: 1, column: 1 });
  }
}

/** The bytes of a file in the repository, or `null` if there is none. */
export function readBytes(root: string, file: string): Buffer | null {
  return bytesAt(contained(root, file), file);
}

function bytesAt(absolute: string, file: string): Buffer | null {
  try {
    return readFileSync(absolute);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return null;
    throw new ArqixError(`cannot read the file: ${reasonOf(error)}`, { file });
  }
}

export function readText(root: string, file: string): string | null {
  const bytes = readBytes(root, file);
  return bytes && decodeText(bytes, file);
}

/** For a file that the walk has found, and so knows to lie inside the repository. Empty if it has gone since. */
export function readFoundText(root: string, file: string): string {
  const bytes = bytesAt(`${root}/${file}`, file);
  return bytes ? decodeText(bytes, file) : '';
}

/** For a file that a finding names. The finding may be that it is too large, or cannot be read at all. */
export function glimpseOf(root: string, file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(contained(root, file), 'r');
    const bytes = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, LIMITS.fileBytes));
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A system error without the call and the absolute path that Node appends. */
export function reasonOf(error: unknown): string {
  return messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, '$1');
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A file that ships with arqix. Every bundle lies directly in dist/, one folder below the package. */
export function packagePath(path: string): string {
  const toPackage = import.meta.url.endsWith('.ts') ? '../../../' : '../';
  return fileURLToPath(new URL(toPackage + path, import.meta.url));
}

export function packageText(path: string): string {
  return readFileSync(packagePath(path), 'utf8');
}
