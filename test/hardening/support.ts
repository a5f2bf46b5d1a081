import { cpSync } from 'node:fs';
import { EXAMPLE, exampleRepo, Repo } from '../support/repo.ts';

export const WRITING = [
  'init',
  'req new --title Refund',
  'source add notes.txt --uri https://example.org/n --title Notes',
  'fmt',
  'finalise --all --date 2026-03-01',
  'lint --fix',
  'report snapshot',
  'report inventory --write',
  `doc rename PER-01 PER-02`,
  'doc move PER-01 docs/en/shopper.md',
  'report bundle US-01-01-01',
  'report knowledge',
  'trace review',
  'assemble build',
  'publish site',
  'import csv items.csv',
  'export csv --out out.csv',
  'work new checkout --title Coupons',
  'loop init --example',
];

/** A repository in a folder with a space and an umlaut in its name, in which each of those commands has work to do. */
export function prepared(name = 'mein Büro') {
  const outer = new Repo();
  const example = exampleRepo({
    'notes.txt': 'Notes.\n',
    'items.csv': 'id,text\nA-1,The till SHALL ring.\nA-2,The till SHALL open.\n',
  });
  for (const file of [EXAMPLE.workflow, EXAMPLE.persona]) example.edit(file, /(title: .*\n)(slug: .*\n)/, '$2$1');
  cpSync(example.root, outer.path(name), { recursive: true });
  return Object.assign(Object.create(outer), { root: outer.path(name) });
}
