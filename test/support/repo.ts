import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { runInResident } from './resident.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(PROJECT, 'bin/run.js');

/** Nothing of the developer's machine reaches a test. */
export const ENV = {
  PATH: process.env.PATH,
  SystemRoot: process.env.SystemRoot,
  SOURCE_DATE_EPOCH: '1767225600',
  GIT_CONFIG_GLOBAL: join(tmpdir(), 'no-such-gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
};

const GIT_CONFIG = '[user]\nname = tester\nemail = tester@example.org\n[maintenance]\nauto = false\n';

/** Variables that Node or arqix reads once, as it starts. */
const READ_AT_START = /^(NODE_|LC_|LANG|TZ$|NO_COLOR$|FORCE_COLOR$|TMPDIR$)/;
/** Help is oclif's, which ends the process; the servers read standard input. */
const OWNS_THE_PROCESS = /(^| )(-h|--help|--watch|--serve)( |$)|^(help|autocomplete|lsp|mcp)\b|^$/;

let emptyRepository: { folders: string[]; files: Record<string, string> };

/** What `git init` makes is the same each time, so it runs once in a worker. */
function initGit(repo: Repo) {
  if (emptyRepository) {
    for (const folder of emptyRepository.folders) mkdirSync(repo.path(folder), { recursive: true });
    return void repo.writeAll(emptyRepository.files);
  }
  repo.git('init', '-q', '-b', 'main', '--template=');
  repo.append('.git/config', GIT_CONFIG);
  const entries = readdirSync(repo.root, { recursive: true, encoding: 'utf8' });
  const files = entries.filter((entry) => statSync(repo.path(entry)).isFile());
  emptyRepository = {
    folders: entries.filter((entry) => !files.includes(entry)),
    files: Object.fromEntries(files.map((file) => [file, repo.read(file)])),
  };
}

/** A real git repository in a temporary folder, removed when the test ends. */
export class Repo {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'arqix-test-')));
  env = { ...ENV };
  /** Whether its plugins may stay loaded from one command to the next. */
  keepsItsPlugins = false;

  constructor(files = {}) {
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true, maxRetries: 3 }));
    initGit(this);
    this.writeAll(files);
  }

  path(file) {
    return join(this.root, file);
  }

  write(file, content) {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), content);
    return this;
  }

  writeAll(files) {
    for (const [file, content] of Object.entries(files)) this.write(file, content);
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return existsSync(this.path(file));
  }

  append(file, text) {
    return this.write(file, this.read(file) + text);
  }

  /** Fails if there is nothing to replace, so that a test cannot pass on an edit that did not happen. */
  edit(file, find, replacement) {
    const after = this.read(file).replace(find, replacement);
    if (after === this.read(file)) throw new Error(`${file} does not hold ${find}`);
    return this.write(file, after);
  }

  remove(file) {
    rmSync(this.path(file), { recursive: true });
    return this;
  }

  /** Every file outside .git and the cache, with its text. */
  tree() {
    const files = readdirSync(this.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.root, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
      .filter((file) => !/^\.git\/|^\.arqix\/cache\//.test(file));
    return Object.fromEntries(files.sort().map((file) => [file, this.read(file)]));
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8' });
  }

  commit(message = 'Change') {
    this.git('add', '-A');
    this.git('commit', '-qm', message, '--allow-empty');
    return this;
  }

  /** `line` is split at spaces; further arguments go as they are. */
  run(line, ...args) {
    return this.runIn('.', line, ...args);
  }

  runIn(folder, line, ...args) {
    const argv = [...line.split(' '), ...args];
    const call = { cwd: this.path(folder), env: this.env };
    if (!this.needsOwnProcess(argv)) return runInResident({ ...call, argv });
    const options = { ...call, encoding: 'utf8', maxBuffer: 1 << 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...argv], options);
    return { status, stdout, stderr };
  }

  needsOwnProcess(argv) {
    if (process.env.ARQIX_TEST_SPAWN || OWNS_THE_PROCESS.test(argv.join(' '))) return true;
    if (Object.keys(this.env).some((name) => READ_AT_START.test(name))) return true;
    const toml = this.exists('arqix.toml') ? this.read('arqix.toml') : '';
    // A generator or a renderer inherits the streams.
    if (/^(site|pdf)-command\b/m.test(toml) && /\b(publish|render|report release)\b/.test(argv.join(' '))) return true;
    // Node never unloads a plugin.
    return /^plugins\b/m.test(toml) && !this.keepsItsPlugins;
  }

  /** Runs a step of a test's set-up, which must succeed. */
  must(line, ...args) {
    const { status, stdout, stderr } = this.run(line, ...args);
    if (status !== 0) throw new Error(`arqix ${line} exits ${status}\n${stdout}${stderr}`);
    return stdout;
  }

  /** The JSON output, with the exit code as `status`. */
  json(line, ...args) {
    const { status, stdout } = this.run(line, ...args, '--json');
    return { ...JSON.parse(stdout), status };
  }

  /** The rule ids that a command reports. */
  codes(line, ...args) {
    return this.json(line, ...args).diagnostics.map(({ code }) => code);
  }

  start(line, ...args) {
    return spawn(process.execPath, [BIN, ...line.split(' '), ...args], { cwd: this.root, env: this.env });
  }
}

/** A repository fresh from `arqix init`. */
export function plainRepo(files = {}) {
  const repo = new Repo(files);
  repo.must('init');
  return repo;
}

/** A small, clean, story-driven repository: templates/example-repository. */
export function exampleRepo(files = {}) {
  const repo = new Repo();
  cpSync(join(PROJECT, 'templates/example-repository'), repo.root, { recursive: true });
  return repo.writeAll(files);
}

export const EXAMPLE = {
  id: 'REQ-01-01-01-01',
  requirement: 'docs/en/architecture/req/REQ-01-01-01-01-reject-expired-coupons.md',
  story: 'docs/en/architecture/stories/US-01-01-01-pay-with-a-coupon.md',
  workflow: 'docs/en/architecture/workflows/WF-01-01-check-out.md',
  persona: 'docs/en/architecture/personas/PER-01-shopper.md',
  source: 'docs/en/sources/SRC-0001.md',
  test: 'tests/checkout.rs',
  code: 'src/checkout.rs',
};
