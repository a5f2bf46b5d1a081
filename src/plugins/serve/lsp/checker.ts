import { setImmediate } from 'node:timers/promises';
import { failureFindings } from '../../../cli/failure.js';
import type { Finding } from '../../../core/findings/finding.js';
import { oneAtATime } from '../../../core/one-at-a-time.js';
import { findingsUnless } from './findings.js';
import { type Checked, preview } from './preview.js';
import type { Repository } from './repository.js';

/** Below this many files the full check is as quick as a keystroke. */
const PREVIEW_FROM_FILES = 2000;
const PAUSE_MILLISECONDS = 100;

/** Decides when to check, and publishes nothing about text that has changed since. */
export class Checker {
  private changes = 0;
  private checked: Checked | undefined;
  /** The files that were typed in since then. */
  private readonly typedIn = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly publish: (findings: Finding[]) => void,
  ) {}

  // arqix:implements REQ-SERVE-09
  changed(typedIn?: string): void {
    this.changes++;
    if (typedIn !== undefined) this.typedIn.add(typedIn);
    const isLarge = (this.checked?.corpus.files.size ?? 0) >= PREVIEW_FROM_FILES;
    if (isLarge && this.typedIn.size > 0) void this.checkTyped();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.checkAll, isLarge ? PAUSE_MILLISECONDS : 0);
  }

  private readonly checkTyped = oneAtATime(async () => {
    // Keystrokes that are waiting come first, so that a burst of them costs one check.
    await setImmediate();
    const { changes, checked } = this;
    const buffers = [...this.repository.buffers].filter(([file]) => this.typedIn.has(file));
    const texts = new Map(buffers.map(([file, buffer]) => [file, buffer.getText()]));
    // If a rule fails, the full check says so.
    const findings = checked && (await preview(checked, texts).catch(() => undefined));
    if (findings && changes === this.changes && checked === this.checked) this.publish(findings);
  });

  private readonly checkAll = oneAtATime(async () => {
    const { changes } = this;
    const isOutdated = (): boolean => changes !== this.changes;
    const corpus = this.repository.corpus();
    const findings = await corpus.then((read) => findingsUnless(isOutdated, read)).catch(failureFindings);
    const read = await corpus.catch(() => undefined);
    if (!findings || isOutdated()) return;
    this.checked = read && { corpus: read, findings };
    this.typedIn.clear();
    this.publish(findings);
  });
}
