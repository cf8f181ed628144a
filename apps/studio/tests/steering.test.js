import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser, sample, Studio } from './studio.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Pauses it at its start. */
async function rewind(studio) {
  await studio.button('Pause').click();
  await studio.button('Restart').click();
  await studio.idle();
}

async function openPaused(studio, ...files) {
  await studio.open(...files);
  await rewind(studio);
}

async function saveScene(studio) {
  const [download] = await Promise.all([studio.page.waitForEvent('download'), studio.button('Save the scene').click()]);
  await download.saveAs(join(studio.folder, download.suggestedFilename()));
  return JSON.parse(studio.read(download.suggestedFilename()));
}

/** One flyer that faces +X and heads up and to the right, a rock straight ahead, and Avoid alone. */
const probe = {
  version: 1,
  dimensions: 2,
  profiles: [
    { name: 'probe', sensor: { shape: 'circle', count: 8 }, behaviours: [{ kind: 'avoid', use_velocity: true }] },
  ],
  flyers: [{ name: '<i>one', profile: 'probe', facing: [1, 0], velocity: [1, -1] }],
  percepts: [{ name: '<b>rock', position: [6, 0] }],
};

test('the context map follows Avoid’s formula as its settings change', () =>
  Studio.with(browser, {}, async (studio, page) => {
    writeFileSync(join(studio.folder, 'probe.json'), JSON.stringify(probe));
    await openPaused(studio, join(studio.folder, 'probe.json'));
    const decides = async (receptor, interest) => {
      await studio
        .fact('Its interest, danger')
        .getByText(`${interest.toFixed(2)}, 0.00`)
        .waitFor();
      assert.match(await studio.fact('Decision').textContent(), new RegExp(`^receptor ${receptor} of 8$`));
    };
    // The rock's surface is half way to the outer radius. Square to its right is 45 degrees off the velocity.
    await decides(7, 0.5 * 0.75);
    await studio.set('Plane bend', '45');
    await decides(8, 0.5);
    assert.equal(await page.locator('.planes p').textContent(), '<b>rockbend 45°');
    await studio.set('Plane bend', '90');
    await decides(1, 0.5 * 0.75);
    await studio.labelled('Use velocity').uncheck();
    await decides(1, 0.5);
    assert.equal(await page.locator('main :is(b, i:not(:empty))').count(), 0);

    await studio.set('Plane bend', '100');
    assert.match(await page.getByRole('alert').textContent(), /^probe\.json:\d+: profiles\[0\].*plane_bend/);
    await studio.button('Undo').click();
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await studio.button('Step').click();
    await studio.labelled('Time').getByText('0.02 s').waitFor();
  }));

test('an export outlasts an edit, and a paused scene comes back from a cancelled one', () =>
  Studio.with(browser, {}, async (studio, page) => {
    writeFileSync(join(studio.folder, 'probe.json'), JSON.stringify({ ...probe, seconds: 1 }));
    await openPaused(studio, join(studio.folder, 'probe.json'));
    await saveScene(studio); // It names the flyer that the recording inspects.
    let release = await studio.holdWorker();
    const exported = studio.download('Export', 'Recording');
    await studio.labelled('Exporting').waitFor();
    await studio.set('Plane bend', '45');
    await page.waitForTimeout(1000); // A build would have been cut short by now.
    await release();
    await studio.assertCommandWrites(await exported);

    release = await studio.holdWorker();
    await studio.button('Export').click();
    await page.getByRole('menuitem', { name: /^Recording/ }).click();
    await studio.button('Cancel').click();
    await release();
    await studio.set('Plane bend', '90');
    await studio.idle();
    assert.equal(await page.getByRole('alert').count(), 0);
    await studio.fact('Decision').getByText('receptor 1 of 8').waitFor();
  }));

test('a 3D scene’s edits survive a reload, and run as the command line runs them', () =>
  Studio.with(browser, {}, async (studio, page) => {
    await openPaused(studio, sample('asteroids.json'));
    await studio.labelled('Chosen flyer').selectOption('ship 3');
    await studio.labelled('Plane bend slider').fill('20');
    await studio.idle();
    await page.reload();
    await studio.idle();
    await rewind(studio);
    assert.equal(await studio.textbox('Plane bend').inputValue(), '20');
    assert.match(await studio.fact('Decision').textContent(), /of 42$/);
    const scene = await saveScene(studio);
    assert.deepEqual(scene.profiles[0].behaviours[1], {
      kind: 'avoid',
      outer: 5,
      use_velocity: true,
      combine: 'sum',
      plane_bend: 20,
    });
    assert.equal(scene.recording.inspect, 'ship 3');
    assert.equal(
      (await studio.commandJson()).flyer_totals.count,
      Number(await studio.labelled('Flyers').textContent()),
    );
    await studio.assertCommandWrites(await studio.download('Export', 'Recording'));
  }));

test('presets that are written out fly just as they did', () =>
  Studio.with(browser, {}, async (studio) => {
    for (const name of ['bats.json', 'cave.tmx']) copyFileSync(sample(name), join(studio.folder, name));
    await openPaused(studio, sample('bats.json'), sample('cave.tmx'));
    const before = await studio.commandJson();
    for (const flyer of ['pet', 'bat 1']) {
      await studio.labelled('Chosen flyer').selectOption(flyer);
      const first = studio.page.locator('.rule').getByRole('textbox').first();
      const value = await first.inputValue();
      for (const typed of [String(Number(value) + 1), value]) {
        await first.fill(typed);
        await first.press('Enter');
        await studio.idle();
      }
    }
    const { profiles } = await saveScene(studio);
    assert.deepEqual(
      profiles.map(({ name, behaviours }) => [name, behaviours.length > 2]),
      [
        ['ship', true],
        ['flock', true],
      ],
    );
    assert.deepEqual(await studio.commandJson(), before);
  }));
