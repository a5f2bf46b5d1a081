import type { Result } from '../../cli/command.js';
import type { Corpus } from '../../core/corpus/corpus.js';
import { ArqixError } from '../../core/errors.js';

export interface SiteRequest {
  /** A repository path. */
  out: string;
  /** Left out for every language. */
  language?: string;
  serve: boolean;
  port?: number;
  dryRun: boolean;
}

export async function publishBuiltInSite(corpus: Corpus, _request: SiteRequest): Promise<Result> {
  const where = corpus.config.locate('policies', 'publish');
  throw new ArqixError('no site generator is configured; set `policies.publish.site-command`', where);
}
