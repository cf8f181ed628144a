// Opening files, good and bad.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser, sample, Studio } from './studio.js';

const browser = await launchBrowser();
after(() => browser.close());

/** An OBJ file of one square floor. */
const floorOf = (name, side) => `o ${name}\nv 0 0 0\nv 0 0 ${side}\nv ${side} 0 ${side}\nv ${side} 0 0\nf 1 2 3 4\n`;

function write(studio, name, content) {
  writeFileSync(join(studio.folder, name), content);
  return join(studio.folder, name);
}

async function assertSaysAsCommand(studio, line) {
  const expected = studio.shell(line, 2).stderr.match(/^wend: error: (.*)$/m)[1];
  assert.equal(await studio.page.getByRole('alert').textContent(), expected);
}

async function assertBakes(studio) {
  await studio.idle();
  assert(Number(await studio.labelled('Regions').textContent()) > 0);
  assert.equal(await studio.page.getByRole('alert').count(), 0);
}

test('a corrupt file and a bad setting get the command line’s words, and the page goes on', () =>
  Studio.with(browser, {}, async (studio, page) => {
    await studio.open(write(studio, 'notes.txt', 'hello'));
    assert.match(await page.getByRole('alert').textContent(), /^notes.txt: this is no level/);
    await studio.open(write(studio, 'cut.glb', readFileSync(sample('keep.glb')).subarray(0, 20_000)));
    await assertSaysAsCommand(studio, 'wend bake cut.glb');
    await studio.open(write(studio, 'floor.obj', floorOf('Floor', 5)));
    await assertBakes(studio);

    await studio.set('Max step', '3');
    await studio.idle();
    await assertSaysAsCommand(studio, await studio.command());
    await studio.button('Reset Max step').click();
    await assertBakes(studio);

    await studio.open(write(studio, 'scene.json', '{"version": 1,\n"levels": [{"file": "floor.obj"}'));
    await assertSaysAsCommand(studio, 'wend run scene.json');
    assert.equal(await studio.command(), 'wend bake floor.obj');
  }));

test('a bake that runs out of memory leaves the page usable', () =>
  Studio.with(browser, { query: 'memory=24' }, async (studio, page) => {
    // A bake holds all the storeys of one tile at once.
    const storey = (y) => `v 0 ${y} 0\nv 0 ${y} 12\nv 12 ${y} 12\nv 12 ${y} 0\nf -4 -3 -2 -1\n`;
    await studio.open(
      write(studio, 'tower.obj', Array.from({ length: 2000 }, (_, index) => storey(3 * index)).join('')),
    );
    assert.match(await page.getByRole('alert').textContent(), /^tower.obj: the bake ran out of memory; .*--bounds/);
    await studio.button('Advanced').click();
    await studio.set('Cell size', '0.4');
    await studio.set('Bounds', '4,0,4,6,10,6');
    await assertBakes(studio);
  }));

test('a cancelled bake leaves the last navmesh in use', () =>
  Studio.with(browser, { file: sample('keep.glb') }, async (studio, page) => {
    await assertBakes(studio);
    await studio.set('Cell size', '0.0025');
    await page.locator('progress[value]').waitFor();
    await studio.button('Path').click();
    await studio.set('From', '-7, 0, 13');
    await studio.set('To', '4, 3, -8');
    // The path has waited behind the bake.
    await studio.button('Cancel').click();
    await page.getByText('out of date').waitFor();
    assert.equal(await studio.fact('Status').textContent(), 'complete');
  }));

test('a side file that is dropped later completes its level', () =>
  Studio.with(browser, {}, async (studio, page) => {
    const corners = new Float32Array([0, 0, 0, 0, 0, 9, 9, 0, 0]);
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
      buffers: [{ uri: 'floor.bin', byteLength: corners.byteLength }],
    };
    await studio.open(write(studio, 'floor.gltf', JSON.stringify(gltf)));
    assert.match(await page.getByRole('alert').textContent(), /floor\.bin/);

    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [write(studio, 'floor.bin', corners)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
    await studio.labelled('Regions').waitFor();
    await assertBakes(studio);
  }));

test('stray JSON does not open in place of the level', () =>
  Studio.with(browser, {}, async (studio) => {
    await studio.open(write(studio, 'assets.json', '{"sounds": []}'), write(studio, 'floor.obj', floorOf('Floor', 5)));
    await assertBakes(studio);
    assert.equal(await studio.command(), 'wend bake floor.obj');
  }));

test('a settings file may be empty, or have a version', () =>
  Studio.with(browser, {}, async (studio) => {
    await studio.open(write(studio, 'floor.obj', floorOf('Floor', 5)));
    await studio.open(write(studio, 'wide.json', '{"version": 1, "agent_radius": 0.5}'));
    assert.equal(await studio.command(), 'wend bake floor.obj --agent-radius 0.5');
    await studio.open(write(studio, 'none.json', '{}'));
    assert.equal(await studio.command(), 'wend bake floor.obj');
  }));

test('a scene’s settings file wins over edits once it changes, and another is refused', () =>
  Studio.with(browser, {}, async (studio, page) => {
    const scene = { version: 1, levels: [{ file: 'floor.obj', settings: './own.json' }] };
    const others = [
      write(studio, 'scene.json', JSON.stringify(scene)),
      write(studio, 'floor.obj', floorOf('Floor', 5)),
    ];
    const own = (radius) => write(studio, 'own.json', `{"agent_radius": ${radius}}`);
    const radius = () => studio.textbox('Radius').inputValue();
    await studio.open(...others, own(0.4));
    await studio.button('Inspect').click();
    await studio.set('Radius', '0.5');
    await studio.open(...others, own(0.4));
    assert.equal(await radius(), '0.5');
    await studio.open(...others, own(0.6));
    assert.equal(await radius(), '0.6');
    await studio.open(own(0.7));
    assert.equal(await radius(), '0.7');
    await studio.open(write(studio, 'other.json', '{"agent_radius": 0.2}'));
    assert.match(await page.getByRole('alert').textContent(), /^other\.json: a scene has its own settings/);
    assert.equal(await radius(), '0.7');
  }));

test('names stay text, on the page and in the command', () =>
  Studio.with(browser, {}, async (studio, page) => {
    const name = `<b>it's_$HOME</b>`;
    await studio.open(write(studio, '-a <i>level.obj', floorOf(name, 5)));
    await studio.button('Objects').click();
    await studio.labelled(`Role of ${name}`).selectOption('Static collider');
    await assertBakes(studio);
    assert.equal(await page.locator('b, .file-name *').count(), 0);
    assert.equal(await studio.command(), `wend bake './-a <i>level.obj' --static '<b>it'\\''s_$HOME</b>'`);
    assert.deepEqual((await studio.commandJson()).advice, []);
  }));

test('it fetches no level from another origin', () =>
  Studio.with(browser, {}, async (studio, page) => {
    // The same server, under its other name.
    await page.goto(`${page.url()}?level=//localhost:${new URL(page.url()).port}/level.json`);
    assert.match(await page.getByRole('alert').textContent(), /must be a relative address/);
    await page.getByRole('button', { name: /^The keep/ }).click();
    await studio.labelled('Regions').waitFor();
    assert.equal(new URL(page.url()).search, '');
  }));
