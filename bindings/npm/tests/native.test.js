// The package gives the native command's bytes and paths.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as wend from 'wend-navigation';
import { fails, native, nativeBake, sample, v, worldOf } from './support.js';

await wend.load();
const { Level, Level2, Navmesh, Navmesh2, Pathfinder, Pathfinder2, World2 } = wend;

function read(Kind, name, options) {
  const level = new Kind();
  level.addBytes(name, readFileSync(sample(name)), options);
  return level;
}

test('the version is the same in the library, the package and the command', () => {
  const { version } = JSON.parse(readFileSync(new URL(import.meta.resolve('wend-navigation/package.json'))));
  assert.equal(wend.version(), version);
  assert(String(native('--version')).includes(version));
});

test('a 3D bake has the same bytes, and keeps them through a load', () => {
  const bytes = Navmesh.bake(read(Level, 'keep.glb')).save();
  assert.deepEqual(bytes, nativeBake(sample('keep.glb')));
  assert.deepEqual(Navmesh.load(bytes.buffer).save(), bytes);
});

test('options do what the flags do', () => {
  const options = { agentRadius: 0.4, preset: 'compact', partition: 'layer', generateJumps: true };
  const flags = '--preset compact --agent-radius 0.4 --partition layer --auto-links --scale 1.5'.split(' ');
  const navmesh = Navmesh.bake(read(Level, 'terrace.obj', { scale: 1.5 }), options);
  assert.deepEqual(navmesh.save(), nativeBake(sample('terrace.obj'), ...flags));
  assert.equal(navmesh.getInfo().agentRadius, 0.4);
});

test('3D paths are the same to the last bit', () => {
  const pathfinder = new Pathfinder(worldOf(Navmesh.load(nativeBake(sample('keep.glb')))));
  for (const method of ['shortest', 'fast']) {
    const flags = ['--from=-7,0,13', '--to=4,3,-8', '--method', method, '--json'];
    const expected = JSON.parse(native('path', sample('keep.glb'), ...flags));
    const path = pathfinder.find(v(-7, 0, 13), v(4, 3, -8), { method, followFloor: true });
    assert.deepEqual(path.points.map(Object.values), expected.points);
    assert.deepEqual([path.status, path.length, path.cost], [expected.status, expected.length, expected.cost]);
  }
});

test('a 2D bake and a path over its jumps are the same', () => {
  const navmesh = Navmesh2.bake(read(Level2, 'chase.tmx'));
  assert.deepEqual(navmesh.save(), nativeBake(sample('chase.tmx')));
  const world = new World2();
  world.addNavmesh(Navmesh2.load(navmesh.save()));
  world.generateJumps();
  const path = new Pathfinder2(world).find(v(48, -192), v(170, -112));
  const expected = JSON.parse(native('path', sample('chase.tmx'), '--from=48,192', '--to=170,112', '--json'));
  assert.deepEqual([path.status, path.length, path.cost], ['complete', expected.length, expected.cost]);
  assert(path.steps.some((step) => step.kind === 'jump' && step.link !== null));
});

test('a level finds its side files, and they are gone afterwards', () => {
  const map = String(readFileSync(sample('chase.tmx')));
  const [tileset] = /<tileset.*<\/tileset>/s.exec(map);
  const bytes = Buffer.from(map.replace(tileset, '<tileset firstgid="1" source="../tiles/stèle.tsx"/>'));
  const level = new Level2();
  level.addBytes('maps/chase.tmx', bytes, { files: { 'tiles/stèle.tsx': Buffer.from(tileset) } });
  assert.deepEqual(Navmesh2.bake(level).save(), nativeBake(sample('chase.tmx')));
  fails('io', /stèle\.tsx/, () => new Level2().addBytes('maps/chase.tmx', bytes));
});

test("the README's example finds its path", () => {
  const example = 'example/first-path.js';
  const { length } = JSON.parse(native('path', sample('keep.glb'), '--from=-7,0,13', '--to=4,3,-8', '--json'));
  const printed = String(execFileSync(process.execPath, [example, sample('keep.glb')]));
  assert(Math.abs(/^complete path of (.*) m/.exec(printed)[1] - length) < 0.5, printed);
  const readme = String(readFileSync('node_modules/wend-navigation/README.md'));
  assert.equal(/```js\n(.*?)```/s.exec(readme)[1], String(readFileSync(example)));
});
