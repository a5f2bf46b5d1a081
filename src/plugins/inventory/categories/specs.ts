import { kindNamed } from '../../../core/config/kinds.js';
import { libraryPath, loopSettings, readLibrary, type Spec, specsOf } from '../../loop/index.js';
import { type Category, type Entry, sumOf } from '../category.js';
import type { Survey } from '../survey.js';

/** The files in the folder of specs or skills. One that the corpus could not read would otherwise go uncounted. */
export function filesOfKind(survey: Survey, kind: 'spec' | 'skill'): string[] {
  const { config, files } = survey.corpus;
  const found = survey.filesIn(
    config.get(loopSettings)[`${kind}s-dir`] ?? kindNamed(config.kinds, kind)?.dir ?? `${kind}s`,
  );
  for (const file of found.filter((path) => path.endsWith('.md'))) {
    for (const { type, message, line } of files.get(file)?.problems ?? [])
      if (type === 'unreadable' || type === 'frontmatter') survey.reportUnread({ file, line }, message);
  }
  return found;
}

function libraryOf(survey: Survey, spec: Spec): (Entry & { rules: string[] })[] {
  const file = libraryPath(spec);
  const library = survey.hasFile(file) ? survey.attempt(file, () => readLibrary(survey.root, spec)) : undefined;
  if (!library) return [];
  const rules = library.rules.map(({ id }) => id);
  return [{ id: spec.id, file, digest: survey.take(file), format_version: library.version, rules }];
}

export function specCategories(survey: Survey): Record<'specs' | 'rule_libraries', Category> {
  const specs = specsOf(survey.corpus);
  survey.reportRepeats(specs, ({ id }) => `the spec ${id}`);
  for (const { file, problems } of specs)
    for (const { line, message } of problems) survey.reportUnread({ file, line }, message);
  for (const file of filesOfKind(survey, 'spec')) {
    if (file.endsWith('.rules.toml') && !specs.some((spec) => libraryPath(spec) === file))
      survey.report(
        'dangling_reference',
        { file },
        'no spec lies beside this rule library; name it after its spec, or delete it',
      );
  }
  // Only counts, since a vector may be held out.
  const records = specs.map(({ id, file, requirements, vectors }) => ({
    id,
    file,
    digest: survey.take(file),
    requirements: requirements.length,
    vectors: vectors.length,
    holdout_vectors: vectors.filter(({ holdout }) => holdout).length,
  }));
  const libraries = specs.flatMap((spec) => libraryOf(survey, spec));
  const counts = ['requirements', 'vectors', 'holdout_vectors'] as const;
  return {
    specs: {
      owner: 'loop',
      records,
      totals: Object.fromEntries(counts.map((key) => [key, sumOf(records, (spec) => spec[key])])),
    },
    rule_libraries: {
      owner: 'loop',
      reads: [1],
      records: libraries,
      totals: { rules: sumOf(libraries, ({ rules }) => rules.length) },
    },
  };
}
