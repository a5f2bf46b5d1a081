import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { afterAll, expect, onTestFinished } from 'vitest';

export const WIDE = { viewport: { width: 1360, height: 900 }, colorScheme: 'light' };
export const PHONE = { viewport: { width: 375, height: 740 }, colorScheme: 'dark' };

const executablePath =
  process.env.CHROMIUM ??
  execFileSync(
    'sh',
    ['-c', 'command -v chromium || { echo "install chromium, or set CHROMIUM to its path" >&2; exit 1; }'],
    { encoding: 'utf8' },
  ).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
afterAll(() => browser.close());

/** Serves a folder on loopback, below a path, and returns its address. */
export async function hosted(folder) {
  const [base, files] = ['/team/docs/v2', sirv(folder, { dev: true })];
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${base}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}${base}/`;
}

/** A tab in which any error, and any request outside `base`, fails the test. */
export async function tab(base, device = WIDE) {
  const page = await browser.newPage(device);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(`${page.url()}: ${message.text()}`));
  page.on('pageerror', (error) => faults.push(`${page.url()}: ${error.message}`));
  await page.route(
    ({ href }) => !href.startsWith(base),
    (route) => faults.push(`outside request: ${route.request().url()}`) && route.abort(),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** Serious findings of axe, and a page wider than its window. */
export async function barriersOn(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const overflow = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
    return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...overflow].map(
      (text) => `${location.pathname} ${text}`,
    );
  });
}
