import { readFileSync } from 'node:fs';

/** The files of the plugin that docs/plugins.md builds, taken from the page itself so that it cannot go stale. */
export function guideFiles() {
  const page = readFileSync(new URL('../../../docs/plugins.md', import.meta.url), 'utf8');
  return Object.fromEntries([...page.matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms)].map(([, name, text]) => [name, text]));
}
