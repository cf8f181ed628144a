import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser, sample, Studio } from './studio.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Opens the keep, with a copy in the folder for the matching command to read. */
function withKeep(drive) {
  return Studio.with(browser, {}, async (studio, page) => {
    copyFileSync(sample('keep.glb'), join(studio.folder, 'keep.glb'));
    await studio.open(sample('keep.glb'));
    await drive(studio, page);
  });
}

const number = async (locator) => parseFloat((await locator.textContent()).replaceAll(',', ''));

/** The statistics on the page are those of the command that it shows. */
async function assertStatisticsMatch(studio) {
  await studio.idle();
  const expected = await studio.commandJson();
  assert.equal(await number(studio.labelled('Regions')), expected.regions);
  assert.equal(await number(studio.labelled('Nav block bytes')), expected.nav_block_bytes);
  assert.equal(await number(studio.fact('Portals')), expected.portals);
  const shown = await studio.labelled('Warnings').locator('.notice').allTextContents();
  assert.deepEqual(
    shown.map((text) => text.replace(/(Show)?(Apply)?$/, '')),
    [...expected.warnings, ...expected.advice.map(({ message }) => message)],
  );
  return expected;
}

test('a setting, a build, a path and every export agree with the command line', () =>
  withKeep(async (studio, page) => {
    const before = await assertStatisticsMatch(studio);
    await studio.labelled('Live').uncheck();
    await studio.set('Radius', '0.5');
    await page.getByText('out of date').waitFor();
    assert.equal(await number(studio.labelled('Regions')), before.regions);
    await studio.button('Build').click();
    assert.equal(await studio.command(), 'wend bake keep.glb --agent-radius 0.5');
    assert((await assertStatisticsMatch(studio)).area < before.area);
    const baked = studio.read('keep.wend');
    assert.deepEqual((await studio.download('Export', 'Wend navmesh')).bytes, baked);

    await studio.button('Path').click();
    await studio.clickView(0.25, 0.58);
    await studio.clickView(0.75, 0.6);
    assert.equal(await studio.fact('Status').textContent(), 'complete');
    const path = await studio.commandJson();
    assert(path.length > 10);
    assert.equal(await studio.fact('Length').textContent(), `${path.length.toFixed(3)} m`);

    for (const format of ['JSON', 'OBJ', 'GLB', 'Nav block', 'Splashpack', 'Console level', 'C header']) {
      await studio.assertCommandWrites(await studio.download('Export', format));
    }

    await studio.button('Inspect').click();
    await studio.button('Apply').click();
    await studio.button('Build').click();
    assert.equal(await studio.command(), 'wend bake keep.glb --agent-radius 0.5 --max-step 0.5');
    assert((await assertStatisticsMatch(studio)).islands < before.islands);

    await studio.button('Clear').click();
    await page.getByText('Build to see the navmesh').waitFor();
  }));

test('presets, sliders and roles save as a settings file, and survive a reload', () =>
  withKeep(async (studio, page) => {
    await studio.button('Terrain').click();
    assert.equal(await studio.textbox('Cell size').inputValue(), '0.08');
    for (let press = 0; press < 3; ++press) await studio.labelled('Max step slider').press('ArrowRight');
    await studio.button('Objects').click();
    await studio.labelled('Role of Lookout').selectOption('Ignored');
    await studio.labelled('Role of Puddle').selectOption('Trigger');
    await studio.labelled('Role of Hall').selectOption('Ignored');
    const command =
      'wend bake keep.glb --preset terrain --max-step 0.5 --ignore Lookout --trigger Puddle --ignore Hall';
    assert.equal(await studio.command(), command);
    await assertStatisticsMatch(studio);

    await page.reload();
    await studio.idle();
    assert.equal(await studio.command(), command);
    const { name } = await studio.download('Save', 'Settings');
    studio.shell(`wend bake keep.glb --settings ${name} -o saved.wend`);
    assert.deepEqual((await studio.download('Export', 'Wend navmesh')).bytes, studio.read('saved.wend'));

    await studio.button('Revert all').click();
    assert.equal(await studio.command(), 'wend bake keep.glb');
    await studio.open(join(studio.folder, name));
    assert.equal(await studio.command(), command);
  }));

test('the worst region heads the list, each stage draws, and a budget is fitted', () =>
  withKeep(async (studio, page) => {
    await studio.button('Advanced').click();
    await studio.labelled('Split regions over the limit').uncheck();
    const [worst] = (await assertStatisticsMatch(studio)).plane_error.worst;
    const first = studio.labelled('Regions by plane error').getByRole('listitem').first().getByRole('button');
    assert.equal(
      await first.getAttribute('aria-label'),
      `Region ${worst.region}, ${worst.error.toFixed(3)} m, over the limit`,
    );
    await first.press('Enter');
    await studio.labelled(`Region ${worst.region}`).waitFor();
    await studio.button('Deselect').click();
    // The camera has flown to it.
    await page.getByRole('application').press('Enter');
    await studio.labelled(`Region ${worst.region}`).waitFor();
    await studio.button('Revert all').click();

    await studio.set('Cell size', '0.15');
    const legends = new Set();
    const stages = await studio.labelled('Stage').getByRole('button').all();
    for (const stage of stages) {
      await stage.click();
      await studio.idle();
      legends.add(await studio.labelled('Legend').textContent());
    }
    assert.equal(stages.length, 9);
    assert(legends.size >= 7, [...legends].join('\n'));

    await studio.button('Fit to a budget').click();
    await studio.set('Bytes', '9KB');
    await studio.button('Fit').click();
    await page.getByText('Fits:').waitFor();
    const fitted = JSON.parse(studio.shell('wend bake keep.glb --cell-size 0.15 --budget 9KB --json').stdout);
    assert(fitted.fit.given_up.length > 0);
    assert.equal((await assertStatisticsMatch(studio)).nav_block_bytes, fitted.fit.bytes);
  }));

test('the keyboard walks into a trigger, and a crowd saves as a scene that runs', () =>
  withKeep(async (studio, page) => {
    await studio.button('Look from above').click();
    await studio.button('Walk').click();
    await studio.fact('Position').waitFor();
    await page.keyboard.down('w');
    await page.getByRole('log').getByText('player enters Gate alarm').waitFor();
    await page.keyboard.up('w');
    await page.keyboard.press('Space');
    await page.getByRole('log').getByText('player jumps').waitFor();

    await studio.button('Crowd').click();
    await studio.button('Look from above').click();
    await studio.set('Next crowd', '6');
    await studio.clickView(0.75, 0.45);
    await studio.clickView(0.75, 0.62);
    await studio.labelled('Speed of playback').selectOption('4');
    await studio.fact('Arrived').getByText('6 of 6').waitFor();
    await studio.button('Pause').click();
    await studio.button('Restart').click();
    await studio.labelled('Time').getByText('0.00 s', { exact: true }).waitFor();
    await studio.clickView(0.75, 0.45, { modifiers: ['Shift'] });
    assert.match(await studio.fact('Context map of').textContent(), /^crowd 1 \d$/);
    await studio.download('Save', 'Scene');
    assert.equal(await studio.command(), 'wend run keep.scene.json');
    assert.equal((await studio.commandJson()).crowd_totals.arrived, 6);
  }));

test('agent sizes bake together, and each is shown, searched and exported by itself', () =>
  withKeep(async (studio) => {
    await studio.button('Add a size').click();
    await studio.set('Name', 'ogre');
    await studio.set('Height', '2.2');
    await studio.idle();
    assert.equal(await studio.command(), 'wend bake keep.glb --agent usual --agent ogre:radius=0.6,height=2.2');
    const { sizes } = await studio.commandJson();
    const baked = studio.read('keep.wend');
    assert.deepEqual((await studio.download('Export', 'Wend navmesh')).bytes, baked);
    for (const { name, nav_block_bytes } of sizes) {
      await studio.labelled('Size').selectOption(name);
      assert.equal(await number(studio.labelled('Nav block bytes')), nav_block_bytes);
    }
    await studio.assertCommandWrites(await studio.download('Export', 'Nav block'));
    assert.match(await studio.command(), /--size ogre/);

    await studio.button('Path').click();
    await studio.set('From', '-7, 0, 13');
    await studio.set('To', '14, 0.5, 6');
    assert.equal(await studio.fact('Length').textContent(), `${(await studio.commandJson()).length.toFixed(3)} m`);

    await studio.button('Remove size').click();
    await studio.button('Inspect').click();
    assert.equal(await studio.command(), 'wend bake keep.glb');
    writeFileSync(join(studio.folder, 'both.wend'), baked);
    await studio.open(join(studio.folder, 'both.wend'));
    await studio.labelled('Size').selectOption('ogre');
    assert.equal(await number(studio.labelled('Regions')), sizes[1].regions);
  }));

test('the height cut lets a click through to a lower floor, and a goal can be dragged', () =>
  Studio.with(browser, {}, async (studio, page) => {
    const storey = (y) => `v 0 ${y} 0\nv 0 ${y} 8\nv 8 ${y} 8\nv 8 ${y} 0\nf -4 -3 -2 -1\n`;
    writeFileSync(join(studio.folder, 'house.obj'), storey(0) + storey(4));
    await studio.open(join(studio.folder, 'house.obj'));
    const point = async (name) => (await studio.textbox(name).inputValue()).split(',').map(Number);
    await studio.button('Look from above').click();
    await studio.button('Path').click();
    await studio.clickView(0.45, 0.5);
    assert.equal(Math.round((await point('From'))[1]), 4);
    await studio.labelled('Height cut').fill('100');
    await studio.clickView(0.45, 0.5, { modifiers: ['Shift'] });
    assert.equal(Math.abs(Math.round((await point('From'))[1])), 0);

    await studio.clickView(0.5, 0.5);
    const before = await number(studio.fact('Length'));
    const { x, y, width, height } = await page.getByRole('application').boundingBox();
    await studio.drag({ x: x + 0.5 * width, y: y + height / 2 }, { x: x + 0.6 * width, y: y + height / 2 });
    const { length } = await studio.commandJson();
    assert(Math.abs(length / before - 3) < 0.2, `${length} after ${before}`);
    await studio.fact('Length').getByText(length.toFixed(3)).waitFor();
  }));

for (const [file, last] of [
  ['gatehouse.json', 'guard arrives'],
  ['crate.json', 'porter arrives'],
]) {
  test(`${file} plays, and logs what wend run prints`, () =>
    Studio.with(browser, { file: sample(file) }, async (studio, page) => {
      await studio.labelled('Speed of playback').selectOption('4');
      const { stdout } = studio.shell(`wend run '${sample(file)}'`);
      const printed = [...stdout.matchAll(/ s {2}(.*)/g)].map((line) => line[1]);
      assert(printed.includes(last));
      const logged = page.getByRole('log').locator('span');
      await logged.nth(printed.length - 1).waitFor();
      assert.deepEqual((await logged.allTextContents()).reverse().slice(0, printed.length), printed);
    }));
}
