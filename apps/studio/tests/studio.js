// Drives the built page in Chromium, served by the native `wend`, which is also the judge of its results.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const sample = (name) => join(root, 'samples', name);
const wendPath = process.env.WEND ?? join(root, 'build', 'wend');
const patienceMilliseconds = 120_000;

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.WEND_CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, 'put chromium on PATH, or name it in WEND_CHROMIUM');
  return chromium.launch({
    executablePath,
    args: ['--disable-quic', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
}

/** A page with storage of its own, and a folder for its files. */
export class Studio {
  folder = mkdtempSync(join(tmpdir(), 'wend-studio-'));
  /** Uncaught errors, errors on the console, and requests to any other origin. */
  faults = [];

  /** `file` is given to `wend studio`, and `query` replaces the address's own. */
  static async start(browser, { file, query, viewport = { width: 1280, height: 720 } } = {}) {
    const studio = new Studio();
    const words = [
      'studio',
      ...(file ? [file] : []),
      '--port',
      '0',
      '--no-open',
      '--page',
      join(root, 'build-wasm', 'studio'),
    ];
    studio.server = spawn(wendPath, words, { stdio: ['ignore', 'pipe', 'ignore'] });
    const ended = once(studio.server, 'exit').then(() => [null]);
    const [address] = await Promise.race([once(createInterface(studio.server.stdout), 'line'), ended]);
    assert(address, 'wend studio did not start');
    const url = new URL(address);
    if (query !== undefined) url.search = query;

    const page = (studio.page = await browser.newPage({ viewport, reducedMotion: 'reduce' }));
    page.setDefaultTimeout(patienceMilliseconds);
    page.on('pageerror', (error) => studio.faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && studio.faults.push(message.text()));
    page.on('request', (request) => new URL(request.url()).origin !== url.origin && studio.faults.push(request.url()));
    await page.goto(url.href);
    return studio;
  }

  /** Runs `drive` on a new page, which must have no faults. */
  static async with(browser, options, drive) {
    const studio = await Studio.start(browser, options);
    try {
      await drive(studio, studio.page);
      assert.deepEqual(studio.faults, []);
    } finally {
      await studio.page.close();
      studio.server.kill();
      rmSync(studio.folder, { recursive: true });
    }
  }

  /** Until nothing is being opened or baked. */
  async idle() {
    await this.page.locator('.app[aria-busy=false] > main:not([aria-busy=true])').waitFor();
  }

  async open(...files) {
    await this.idle();
    await this.page.locator('input[type=file]').setInputFiles(files);
    await this.idle();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  labelled(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  textbox(name) {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  /** Types into a field. */
  async set(name, value) {
    await this.textbox(name).fill(value);
    await this.textbox(name).press('Enter');
  }

  /** A value of a list of facts. */
  fact(name) {
    return this.page.locator(`.facts div:has(> dt:text-is("${name}")) > dd`);
  }

  /** At shares of the viewport's width and height. */
  async clickView(x, y, options = {}) {
    const view = this.page.getByRole('application');
    const { width, height } = await view.boundingBox();
    await view.click({ position: { x: x * width, y: y * height }, ...options });
  }

  /** From one point of the page to another. */
  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
    await this.idle();
  }

  /** Makes any work long: the worker hears nothing until the function that is returned is called. */
  async holdWorker() {
    const release = await this.page.evaluateHandle(() => {
      const { prototype } = globalThis.Worker;
      const post = prototype.postMessage;
      const held = [];
      prototype.postMessage = function (message) {
        held.push(() => post.call(this, message));
      };
      return () => {
        prototype.postMessage = post;
        for (const send of held) send();
      };
    });
    return () => release.evaluate((run) => run());
  }

  /** After an export the page shows the command that writes it. */
  async assertCommandWrites({ name, bytes }) {
    writeFileSync(join(this.folder, name), '');
    this.shell(await this.command());
    assert(bytes.length > 0 && bytes.equals(this.read(name)), `${name} differs`);
  }

  /** Saves a menu item's download in the folder. */
  async download(menu, item) {
    await this.button(menu).click();
    const entry = this.page.getByRole('menuitem').filter({ has: this.page.getByText(item, { exact: true }) });
    const [download] = await Promise.all([this.page.waitForEvent('download'), entry.click()]);
    const name = download.suggestedFilename();
    await download.saveAs(join(this.folder, name));
    await this.idle();
    return { name, bytes: this.read(name) };
  }

  read(name) {
    return readFileSync(join(this.folder, name));
  }

  command() {
    return this.labelled('Matching command').textContent();
  }

  /** Runs a line that starts with `wend` in a shell, in the folder. */
  shell(line, status = 0) {
    const ran = spawnSync('sh', ['-c', `wend() { "$WEND" "$@"; }; ${line}`], {
      cwd: this.folder,
      env: { ...process.env, WEND: wendPath },
      encoding: 'utf8',
    });
    assert.equal(ran.status, status, `${line}\n${ran.stderr}`);
    return ran;
  }

  /** What the matching command says with `--json`. */
  async commandJson(status = 0) {
    return JSON.parse(this.shell(`${await this.command()} --json`, status).stdout);
  }
}
