import { posix } from 'node:path';
import { fromParse5 } from 'hast-util-from-parse5';
import { parse } from 'parse5';
import { addRequirement } from '../../../support/documents.js';
import { EXAMPLE, exampleRepo } from '../../../support/repo.js';

export const page = (id, fields, body) => `---\nid: ${id}\n${fields}\n---\n\n${body}\n`;

/** The files of a built site, by their path in it. */
export function siteOf(repo, folder = 'site') {
  const files = Object.entries(repo.tree()).filter(([file]) => file.startsWith(`${folder}/`));
  return Object.fromEntries(files.map(([file, text]) => [file.slice(folder.length + 1), text]));
}

export function built(repo, ...flags) {
  repo.must('publish site', ...flags);
  return siteOf(repo);
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

export const elementsOf = (html) => nodesOf(fromParse5(parse(html))).filter(({ type }) => type === 'element');

/** What a reader sees of the page's own content. */
export function wordsOf(html) {
  const main = elementsOf(html).find(({ tagName }) => tagName === 'main');
  const texts = nodesOf(main).flatMap(({ type, value }) => (type === 'text' ? value : []));
  return texts.join(' ').replace(/\s+/g, ' ');
}

/** Each address that is not a link to the web, and that leads to no file or no anchor of the site. */
export function brokenLinks(site) {
  const pages = new Map(
    Object.keys(site).flatMap((file) => (file.endsWith('.html') ? [[file, elementsOf(site[file])]] : [])),
  );
  return [...pages].flatMap(([file, elements]) =>
    elements.flatMap(({ tagName, properties: { href, src } }) => {
      const url = href ?? src;
      if (url === undefined || url.startsWith('data:') || (tagName === 'a' && /^(https?|mailto):/.test(url))) return [];
      const [path, anchor] = url.split('#').map(decodeURIComponent);
      const target = path === '' ? file : posix.join(posix.dirname(file), path);
      const isState = !anchor || anchor.includes('=') || target === 'graph.html';
      const isFound = isState || pages.get(target)?.some(({ properties }) => properties.id === anchor);
      return target in site && !path.startsWith('/') && isFound ? [] : `${file}: ${url}`;
    }),
  );
}

/** Three requirements: one reworded since its review, one without a result, and one whose fourth test fails, as does the story's. */
export function doubtedRepo() {
  const marked = (id, name) => `// ${'arqix'}:verifies ${id}\nit('${name}', () => {});\n`;
  const sums = ['one', 'two', 'three', 'four'].map((number) => `adds ${number}`);
  const result = (name) => `<testcase name="${name}">${/four|pays/.test(name) ? '<failure/>' : ''}</testcase>`;
  const repo = addRequirement(addRequirement(exampleRepo(), 'REQ-01-01-01-02', 'log'), 'REQ-01-01-01-03', 'sum')
    .write(
      'tests/sum.test.js',
      sums.map((name) => marked('REQ-01-01-01-03', name)).join('') + marked('US-01-01-01', 'pays'),
    )
    .write('junit.xml', `<testsuite>${[...sums, 'pays', 'refuses_an_expired_coupon'].map(result).join('')}</testsuite>`)
    .append('arqix.toml', '\n[results]\nfiles = ["junit.xml"]\n');
  repo.must('trace review');
  return repo.edit(EXAMPLE.requirement, 'SHALL refuse it', 'SHALL decline it');
}
