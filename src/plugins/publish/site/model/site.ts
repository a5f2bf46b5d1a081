import { groupBy, unique } from '../../../../core/collections.js';
import type { Corpus } from '../../../../core/corpus/corpus.js';
import type { Document } from '../../../../core/corpus/document.js';
import type { Finding } from '../../../../core/findings/finding.js';
import type { Results } from '../../../../core/results/outcomes.js';
import type { Coverage } from '../../../../core/state/state.js';
import { by } from '../../../../core/text/order.js';
import type { Publishable } from '../../../assemble/index.js';
import type { Mission } from '../../../work/index.js';
import { siteSettings } from '../settings.js';
import { type Entry, entriesOf } from './entries.js';
import { kindOrder } from './names.js';
import type { PublishedRun } from './runs.js';

/** What could not be read, and so is missing or may be wrong. */
export interface Faults {
  documents: Finding[];
  /** Test reports that are older than what they tested. */
  reports: Finding[];
  runs: Finding[];
  missions: Map<Mission, Finding[]>;
}

export interface SiteParts
  extends Publishable,
    Pick<Site, 'results' | 'coverage' | 'rewordings' | 'runs' | 'missions' | 'faults'> {
  /** Left out for every language. */
  language?: string;
  /** The loop's specs that lie outside the roots. They are no documents, but get pages too. */
  specFiles: string[];
}

/** What is published, and how to find it. Whatever is not here appears on no page. */
export class Site {
  readonly corpus: Corpus;
  readonly isHeldOut: (file: string) => boolean;
  readonly results: Results | undefined;
  /** From the whole repository, so that a held-out test counts. */
  readonly coverage: Coverage[];
  /** By id of a suspect requirement: the blocks that changed since its review, with `-` and `+` in front. */
  readonly rewordings: ReadonlyMap<string, string>;
  readonly runs: PublishedRun[];
  readonly missions: Mission[];
  readonly faults: Faults;
  readonly entries: Entry[];
  /** The main one. */
  readonly language: string;
  /** The main language first. */
  readonly languages: string[];
  /** One entry for each subject, in the main language where there is one. In order of id. */
  readonly byKind: Map<string, Entry[]>;
  readonly introduction: Entry | undefined;
  readonly title: string;
  private readonly byDocument: Map<Document | undefined, Entry>;
  private readonly byFile: Map<string, Entry>;
  private readonly subjects: Map<Document, Entry[]>;
  private readonly paths: Map<string, Entry[]>;

  constructor({
    corpus,
    language,
    isHeldOut,
    results,
    coverage,
    rewordings,
    runs,
    missions,
    faults,
    specFiles,
  }: SiteParts) {
    [this.corpus, this.isHeldOut] = [corpus, isHeldOut];
    [this.results, this.coverage, this.rewordings, this.missions] = [results, coverage, rewordings, missions];
    this.faults = faults;
    const main = language ?? corpus.config.language;
    this.language = main;
    this.entries = entriesOf(corpus, language, specFiles)
      .filter(({ document }) => !isHeldOut(document.file))
      .sort(by((entry) => (entry.language === main ? '' : entry.language)));
    this.languages = unique([main, ...this.entries.map((entry) => entry.language)]);
    this.byDocument = new Map(this.entries.map((entry) => [entry.document, entry]));
    this.byFile = new Map(this.entries.flatMap((entry) => (entry.document.item ? [] : [[entry.document.file, entry]])));
    this.subjects = groupBy(this.entries, ({ subject }) => subject);
    this.paths = groupBy(this.entries, ({ path }) => path);
    const listed = this.entries.filter((entry) => this.versionsOf(entry)[0] === entry);
    listed.sort(
      by(
        ({ kind }) => kindOrder(kind),
        ({ kind }) => kind,
        ({ order }) => order,
      ),
    );
    this.byKind = groupBy(listed, ({ kind }) => kind);
    this.introduction = (this.paths.get('index.md') ?? this.paths.get('README.md'))?.[0];
    this.title = corpus.config.get(siteSettings).title ?? this.introduction?.title ?? 'Specification';
    this.runs = runs.filter(({ brief }) => !brief.requirements.some(({ file }) => this.withholds(file)));
  }

  /** Whether the file is held out, or a document that has no page. */
  withholds(file: string): boolean {
    const document = this.corpus.documentAt(file);
    return this.isHeldOut(file) || (document !== undefined && !this.of(document));
  }

  at(file: string): Entry | undefined {
    return this.byFile.get(file);
  }

  of(document: Document | undefined): Entry | undefined {
    return document && (this.byDocument.get(document) ?? this.subjects.get(document)?.[0]);
  }

  byId(id: string): Entry | undefined {
    return this.of(this.corpus.byId(id));
  }

  /** Its translation into a reader's language, or else the entry itself. */
  inLanguage(language: string, entry: Entry): Entry {
    if (entry.language === language) return entry;
    return this.versionsOf(entry).find((version) => version.language === language) ?? entry;
  }

  ofKind(kind: string): Entry[] {
    return this.byKind.get(kind) ?? [];
  }

  /** The entry in every language that has it. Pages that name no original pair up by path. */
  versionsOf(entry: Entry): Entry[] {
    const declared = (this.subjects.get(entry.subject) as Entry[]).filter(
      (other) => other === entry || other.language !== entry.language,
    );
    if (declared.length > 1 || entry.document.id !== undefined) return declared;
    return (this.paths.get(entry.path) as Entry[]).filter(
      (other) => other === entry || (other.language !== entry.language && other.document.id === undefined),
    );
  }
}
