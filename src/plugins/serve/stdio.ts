import { Console } from 'node:console';

/** Standard output carries the protocol, so whatever a plugin logs must go elsewhere. */
export function reserveStdout(): void {
  globalThis.console = new Console(process.stderr);
}
