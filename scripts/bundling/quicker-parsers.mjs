// Two spellings in the published parsers are slow on Node 20. Each is bundled as an equal, quick one.
// If a later release spells it otherwise, it is bundled as it is.
import { readFileSync } from 'node:fs';

const REWRITES = [
  // An object that starts with a spread gets a new hidden class each time, which makes parsing three times slower.
  [/js-yaml\.mjs$/, /const state = \{(?=\s+\.\.\.DEFAULT_PARSER_OPTIONS,)/, '$& filename: "", maxDepth: 0,'],
  // The fields of each token are set through a helper for old browsers.
  [/markdown-it\.mjs$/, /_defineProperty\(\s*this,\s*(?:\/\*\*[\s\S]*?\*\/\s*)?"(\w+)",/g, '(this.$1 = '],
];

export const quickerParsers = {
  name: 'quicker-parsers',
  setup(bundler) {
    for (const [filter, slow, quick] of REWRITES) {
      bundler.onLoad({ filter }, ({ path }) => ({ contents: readFileSync(path, 'utf8').replace(slow, quick) }));
    }
  },
};
