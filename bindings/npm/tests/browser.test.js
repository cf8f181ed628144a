import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as vite from 'vite';
import { inCheckout, nativeBake, sample } from './support.js';

const { launchBrowser } = await import(pathToFileURL(inCheckout('apps', 'studio', 'tests', 'studio.js')));
const browser = await launchBrowser();
after(() => browser.close());
const local = { host: '127.0.0.1', port: 0 };

/** Gives a page at the server's address, which fails the test on any error or any request elsewhere. */
async function visit(t, server) {
  const [address] = server.resolvedUrls.local;
  const context = await browser.newContext({ viewport: { width: 800, height: 500 } });
  await context.route(`${address}keep.glb`, (route) => route.fulfill({ body: readFileSync(sample('keep.glb')) }));
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    await server.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

test('in the built three.js example, a click sends the crowd up the ramp', async (t) => {
  const config = { root: 'example', logLevel: 'error', preview: local };
  await vite.build(config);
  const page = await visit(t, await vite.preview(config));
  await page.getByText('Click where').waitFor();
  await page.mouse.click(440, 140);
  const report = await page.getByText(/have arrived/).textContent();
  await page.screenshot({ path: inCheckout('build-wasm', 'npm', 'example.png') });
  // The goal is 14 m away in a straight line.
  const [, length] = /^Path: complete, (.*) m/.exec(report);
  assert(length > 25 && length < 45, report);
});

test("a worker under Vite's development server bakes the native bytes", async (t) => {
  const server = await vite.createServer({ root: 'tests/worker', logLevel: 'error', server: local });
  const page = await visit(t, await server.listen());
  assert.equal(await page.locator('output').textContent(), nativeBake(sample('keep.glb')).join());
});
