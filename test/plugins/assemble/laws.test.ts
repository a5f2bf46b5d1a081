import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edited } from '../../../src/plugins/assemble/markdown/edits.js';
import { landmarksOf } from '../../../src/plugins/assemble/markdown/landmarks.js';
import { linkedPath, rebaseEdits } from '../../../src/plugins/assemble/markdown/links.js';

const name = fc.constantFrom('a', 'b', 'a b', 'größe', '(x', '100%', 'c#', "it's", 'x:y', '支付', 'R&D');
const pathEnding = (ending) =>
  fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => `${names.join('/')}${ending}`);
const form = fc.constantFrom(
  '[t](URL)',
  '![t](URL "a ](b")',
  '> - [t](<URL>)',
  '[d]:\n  URL',
  '<img src="URL">',
  '| h |\n|-|\n| [t](URL) |',
);

// arqix:verifies REQ-ASSEMBLE-01
test('a rebased link leads to the file that it led to, with its anchor', async () => {
  const law = fc.asyncProperty(
    pathEnding('.md'),
    pathEnding('.md'),
    pathEnding('.png'),
    form,
    async (source, page, target, form) => {
      const url = posix
        .relative(posix.dirname(source), target)
        .split('/')
        .map((part) => encodeURIComponent(part).replace('(', '%28'));
      const body = `${form.replace('URL', `${url.join('/')}#top`)}\n`;
      const rebased = edited(body, rebaseEdits(body, (await landmarksOf(body)).targets, source, page));
      const { targets } = await landmarksOf(rebased);
      expect(targets.map(({ url }) => [linkedPath(page, url), url.endsWith('#top')])).toEqual([[target, true]]);
    },
  );
  await fc.assert(law, { seed: 1, numRuns: 200 });
});
