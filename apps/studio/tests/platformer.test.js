import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser, sample, Studio } from './studio.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Opens samples, with copies in the folder for the matching command to read. */
function withSamples(names, drive) {
  return Studio.with(browser, {}, async (studio, page) => {
    for (const name of names) copyFileSync(sample(name), join(studio.folder, name));
    await studio.open(...names.map(sample));
    await drive(studio, page);
  });
}

const number = async (locator) => parseFloat((await locator.textContent()).replaceAll(',', ''));
const spot = async (studio, name) => (await studio.textbox(name).inputValue()).split(',').map(Number);

async function set(studio, name, value) {
  await studio.set(name, value);
  await studio.idle();
}

test('a setting, the statistics, a path and the exports agree with the command line', () =>
  withSamples(['chase.tmx'], async (studio, page) => {
    const before = await studio.commandJson();
    assert.equal(await number(studio.labelled('Jumps')), before.generated_links);
    const reach = await number(studio.labelled('In reach'));
    await set(studio, 'Jump height', '45');
    assert.equal(await studio.command(), 'wend bake chase.tmx --jump-height 45');
    const lower = await studio.commandJson();
    assert.notEqual(lower.generated_links, before.generated_links);
    assert.equal(await number(studio.labelled('Jumps')), lower.generated_links);
    assert.equal(await number(studio.labelled('Segments')), lower.segments);
    assert((await number(studio.labelled('In reach'))) < reach);

    const baked = studio.read('chase.wend');
    assert.deepEqual((await studio.download('Export', 'Baked level')).bytes, baked);
    studio.shell('wend export chase.wend -o expected.json');
    const json = await studio.download('Export', 'JSON');
    assert.deepEqual(json.bytes, studio.read('expected.json'));
    await studio.assertCommandWrites(json);
    await studio.assertCommandWrites(await studio.download('Export', 'Picture'));
    const settings = await studio.download('Save', 'Settings');
    studio.shell(`wend bake chase.tmx --settings ${settings.name} -o again.wend`);
    assert.deepEqual(studio.read('again.wend'), baked);

    await set(studio, 'Start', '176, 112');
    await set(studio, 'Goal', '176, 64');
    const mend = page.getByRole('button', { name: /^Jump [\d.]+ high$/ });
    const needs = Number((await mend.textContent()).split(' ')[1]);
    const { nearest_miss: miss } = await studio.commandJson(1);
    assert(Math.abs(needs / miss.needs - 1) < 0.03, `${needs} against ${miss.needs}`);
    await mend.click();
    assert.equal(await studio.fact('Status').textContent(), 'complete');
    assert.equal(await studio.fact('Length').textContent(), `${(await studio.commandJson()).length.toFixed(1)} px`);
    await studio.labelled('Events').getByText('agent arrives').waitFor();
  }));

test('what is placed and dragged can be undone, survives a reload and runs as a scene', () =>
  withSamples(['chase.tmx'], async (studio, page) => {
    await set(studio, 'Jump height', '0');
    await set(studio, 'Start', '40, 192');
    await set(studio, 'Goal', '540, 160');
    await page.getByText('Cannot reach the goal').waitFor();

    await studio.button('Cluster').click();
    for (const [x, y] of [
      [0.17, 0.6],
      [0.88, 0.55],
      [0.5, 0.58],
    ])
      await studio.clickView(x, y);
    await page.getByRole('button', { name: 'Cluster 1', exact: true }).waitFor();
    await page.keyboard.press('Escape');
    assert.equal(await studio.fact('Links taken').textContent(), '1 teleport');
    await studio.labelled('Events').getByText('agent arrives').waitFor();

    await page.keyboard.press('4');
    await studio.clickView(0.5, 0.3);
    await set(studio, 'Middle', '512, 160');
    await set(studio, 'Corner', '576, 168');
    await page.getByText('Cannot reach the goal').waitFor();
    await studio.button('Remove Marker 1').click();
    await studio.fact('Status').waitFor();
    await page.keyboard.press('Control+z');
    await page.getByText('Cannot reach the goal').waitFor();
    await studio.button('Redo').click();

    await studio.button('Platform').click();
    await studio.clickView(0.3, 0.3);
    const [placed, stop] = [await spot(studio, 'Position'), await spot(studio, 'Stop 1')];
    const view = await page.getByRole('application').boundingBox();
    const y = view.y + 0.3 * view.height;
    await studio.drag({ x: view.x + 0.3 * view.width, y }, { x: view.x + 0.4 * view.width, y });
    const moved = (await spot(studio, 'Position'))[0] - placed[0];
    assert(moved > 40, `it moved by ${moved}`);
    assert.deepEqual(await spot(studio, 'Stop 1'), [stop[0] + moved, stop[1]]);

    await page.reload();
    await studio.idle();
    await studio.button('Remove Platform 1').waitFor();
    const saved = [];
    page.on('download', (download) => saved.push(download.saveAs(join(studio.folder, download.suggestedFilename()))));
    const platform = page.waitForEvent('download', (download) => download.suggestedFilename() === 'platform-48x8.json');
    await studio.download('Save', 'Scene');
    await platform;
    await Promise.all(saved);
    assert.equal(await studio.command(), 'wend run chase.scene.json');
    assert.deepEqual((await studio.commandJson()).agents[0].position, [540, 160]);
    await studio.assertCommandWrites(await studio.download('Export', 'Recording'));
  }));

/** The point of the page, furthest to the right, where the pointer finds something to drag. */
function rightmostHandle(page) {
  return page.getByRole('application').evaluate((view) => {
    const { left, right, top, bottom } = view.getBoundingClientRect();
    for (let x = right; x > left; x -= 8) {
      for (let y = top; y < bottom; y += 8) {
        view.dispatchEvent(new globalThis.PointerEvent('pointermove', { clientX: x, clientY: y }));
        if (view.classList.contains('can-grab')) return { x: x - 4, y };
      }
    }
  });
}

test('a goal is dragged, and a link is placed and outlasts a settings file', () =>
  withSamples(['chase.tmx'], async (studio, page) => {
    await set(studio, 'Jump height', '0');
    await set(studio, 'Start', '40, 192');
    await set(studio, 'Goal', '540, 160');
    const goal = await rightmostHandle(page);
    await studio.drag(goal, { x: goal.x - 30, y: goal.y });
    const [x, y] = await spot(studio, 'Goal');
    assert(x > 490 && x < 530 && y === 160, `it is at ${x}, ${y}`);
    await page.getByText('Cannot reach the goal').waitFor();

    await studio.button('Link').click();
    await studio.clickView(0.17, 0.6);
    await page.getByText('Now click where it leads').waitFor();
    await studio.clickView(0.88, 0.55);
    assert.equal(await studio.fact('Links taken').textContent(), '1 jump');

    writeFileSync(join(studio.folder, 'low.json'), '{"jump_height": 1}');
    await studio.open(join(studio.folder, 'low.json'));
    assert.equal(await studio.textbox('Jump height').inputValue(), '1');
    assert.equal(await studio.button('Remove Link 1').count(), 1);
    assert.deepEqual(await spot(studio, 'Goal'), [x, y]);
  }));

test('an agent of a scene keeps its own values, and a refused one leaves the scene running', () =>
  withSamples(['foundry.json', 'foundry.tmx'], async (studio, page) => {
    const cold = await number(studio.fact('Length'));
    await studio.labelled('Chosen agent').selectOption('robot');
    await set(studio, 'Speed (own)', 'fast');
    assert.match(await page.getByRole('alert').textContent(), /^foundry\.json:\d+: agents\[1\]\.speed/);
    await set(studio, 'Speed (own)', '100');
    assert.equal(await page.getByRole('alert').count(), 0);
    assert.notEqual(await number(studio.fact('Length')), cold);
    await studio.clickView(0.5, 0.9);
    await studio.idle();
    const scene = JSON.parse((await studio.download('Save', 'Scene')).bytes);
    assert.equal(scene.agents[1].speed, 100);
    assert.deepEqual(scene.agents[1].goals, [{ to: await spot(studio, 'Goal') }]);
    assert.deepEqual(scene.agents[0].goals, [{ to: [464, 64] }]);
    assert.deepEqual(scene.levels[0].settings, { auto_links: false });
    await studio.commandJson();

    await studio.button('Show clearance').click();
    await studio.labelled('Legend').getByText('Clearance').waitFor();
    assert.equal(await number(studio.labelled('Jumps')), 0);
    await studio.button('Generate jumps').click();
    await studio.idle();
    assert((await number(studio.labelled('Jumps'))) > 0);
  }));

test('a corrupt map, and one with no known ground, leave the view usable', () =>
  Studio.with(browser, {}, async (studio, page) => {
    const map = (
      layer,
    ) => `<map tilewidth="16" tileheight="16" width="3" height="1"><tileset firstgid="1" tilecount="1"/>
      <layer name="${layer}" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>`;
    writeFileSync(join(studio.folder, 'cut.tmx'), map('Ground').slice(0, 90));
    writeFileSync(join(studio.folder, 'odd.tmx'), map('&lt;b&gt;Stuff'));
    for (const name of ['cut.tmx', 'odd.tmx']) {
      await studio.open(join(studio.folder, name));
      const { stderr } = studio.shell(`wend bake ${name}`, 2);
      assert.equal(`wend: error: ${await page.getByRole('alert').textContent()}\n`, stderr);
    }
    await studio.button('Layers and roles').click();
    await set(studio, 'Layer, class or object to give the role', '<b>Stuff');
    assert.equal(await number(studio.labelled('Segments')), (await studio.commandJson()).segments);
    assert.equal(await page.locator('main b').count(), 0);
  }));
