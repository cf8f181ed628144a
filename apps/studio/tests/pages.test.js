// The self-contained pages of `--preview` and `--record`.

import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchBrowser, sample, Studio } from './studio.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Opens the page that `write` leaves as page.html, offline. It must ask for nothing else. */
async function withPage(write, drive) {
  const files = new Studio();
  const page = await browser.newPage({ offline: true, reducedMotion: 'reduce', viewport: { width: 800, height: 600 } });
  try {
    write(files);
    const address = pathToFileURL(join(files.folder, 'page.html')).href;
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url() !== address && faults.push(request.url()));
    await page.goto(address);
    await page.locator('#scene[width]').waitFor();
    await drive(page);
    assert.equal(await page.locator('#problem').textContent(), '');
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
    rmSync(files.folder, { recursive: true });
  }
}

/** After the redraws that are due. */
function drawn(page) {
  return page.locator('#scene').evaluate(async (canvas) => {
    for (let frame = 0; frame < 2; ++frame) await new Promise(globalThis.requestAnimationFrame);
    return canvas.toDataURL();
  });
}

async function pointInMiddle(page) {
  await page.getByRole('application').hover();
  return (await page.locator('#place').textContent()).split(',').map(Number);
}

test('a 3D preview orbits by keyboard, and gives back the level’s coordinates', () =>
  withPage(
    (files) => {
      writeFileSync(join(files.folder, 'a.obj'), 'v 1000 3 20\nv 1000 3 30\nv 1010 3 30\nv 1010 3 20\nf 1 2 3 4\n');
      files.shell('wend bake a.obj --preview page.html');
    },
    async (page) => {
      assert.equal(await page.title(), 'a.obj');
      const before = await drawn(page);
      await page.keyboard.press('ArrowLeft');
      assert.notEqual(await drawn(page), before);
      await page.keyboard.press('f');
      assert.equal(await drawn(page), before);
      const point = await pointInMiddle(page);
      assert(Math.hypot(point[0] - 1005, point[1] - 3, point[2] - 25) < 0.1, String(point));
    },
  ));

test('a 2D path speaks the map’s coordinates', () =>
  withPage(
    (files) => files.shell(`wend path '${sample('chase.tmx')}' --from=176,112 --to=176,64 --preview page.html`),
    async (page) => {
      assert((await page.getByLabel('Legend').locator('li').allTextContents()).includes('Path'));
      const [x, y] = await pointInMiddle(page);
      assert(Math.abs(x - 288) < 2 && y > 100 && y < 140, `${x}, ${y}`);
    },
  ));

test('a recording scrubs both ways, and users’ text stays text', () => {
  const name = '</script><img src=x>é';
  const scene = { version: 1, title: name, seconds: 8, flyers: [{ name, position: [-15, 0, 0], target: [15, 0, 0] }] };
  return withPage(
    (files) => {
      writeFileSync(join(files.folder, 'a.json'), JSON.stringify(scene));
      files.shell('wend run a.json --record page.html');
    },
    async (page) => {
      const scrubTo = async (frame) => {
        await page.getByLabel('Frame').fill(String(frame));
        await page.getByText(`${(frame / 20).toFixed(2)} / 8.00 s`).waitFor();
        return drawn(page);
      };
      assert.equal(await page.getByRole('heading').textContent(), name);
      const early = await scrubTo(30);
      assert.notEqual(await scrubTo(160), early);
      await page.getByLabel('Events').getByText(`${name} arrives`).waitFor();
      assert.equal(await scrubTo(30), early);
      await page.keyboard.press('.');
      await page.getByText('1.55 / 8.00 s').waitFor();
      await page.getByRole('button', { name: 'Play' }).click();
      await page.getByText(/^[2-7]\.\d\d \//).waitFor();
      assert.equal(await page.locator('img').count(), 0);
    },
  );
});
