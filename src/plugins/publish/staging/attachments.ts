import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Corpus } from '../../../core/corpus/corpus.js';
import { ArqixError } from '../../../core/errors.js';
import { contained, folderOf, isWithin } from '../../../core/files/paths.js';
import { compareText } from '../../../core/text/order.js';
import { isRepositoryFile, publishSettings } from '../../assemble/index.js';

// The files other than documents that are staged.

function filesBelow(root: string, folder: string, pattern: string): string[] {
  const options = {
    cwd: contained(root, folder),
    dot: true,
    followSymbolicLinks: false,
    ignore: ['**/{.git,node_modules}/**'],
  };
  return globSync(pattern, options)
    .map((path) => posix.join(folder, path))
    .sort(compareText);
}

export function csvFilesBelow({ config, scope }: Corpus, folder: string): string[] {
  const isEntered = (path: string): boolean => path === folder || (scope.enters(path) && isEntered(folderOf(path)));
  return filesBelow(config.root, folder, '**/*.csv').filter(
    (file) =>
      isEntered(folderOf(file)) &&
      !scope.isIgnored(file, folderOf(file)) &&
      !config.generatedFolders.some((generated) => isWithin(file, generated) && !scope.leadsToDocuments(generated)),
  );
}

/** The files that `policies.publish.assets` names. */
export function assetFiles({ config }: Corpus): string[] {
  const { assets, 'staging-dir': staging } = config.get(publishSettings);
  const files = assets.flatMap((asset) => {
    if (!existsSync(contained(config.root, asset))) {
      const message = `the asset \`${asset}\` does not exist; add it, or take it off the list`;
      throw new ArqixError(message, config.locate('policies', 'publish', 'assets'));
    }
    return isRepositoryFile(config.root, asset) ? asset : filesBelow(config.root, asset, '**');
  });
  return files.filter((file) => !isWithin(file, staging));
}
