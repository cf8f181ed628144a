// Loading, memory, and mistakes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as wend from 'wend-navigation';
import { bake, fails, floor, levelOf, near, v, worldOf } from './support.js';

const { Level, Level2, load, Navmesh, Pathfinder, World, World2 } = wend;
let memory;

test('nothing works before a load, and a failed load can be tried again', async (t) => {
  fails('not-loaded', /await load/, () => new Level());
  await assert.rejects(load({ wasm: 'missing.wasm' }), { code: 'io', message: /missing\.wasm/ });
  await assert.rejects(load({ wasm: new Uint8Array(8) }), { code: 'io' });
  await assert.rejects(load({ wasm: Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0) }), { code: 'io' }); // Valid, and empty.

  const instantiate = t.mock.method(WebAssembly, 'instantiate');
  const wasm = readFileSync(new URL(import.meta.resolve('wend-navigation/wend.wasm')));
  await Promise.all([load({ wasm }), load()]);
  assert.equal(instantiate.mock.callCount(), 1);
  const { exports } = await instantiate.mock.calls[0].result;
  memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
});

test("errors have the library's code and message", () => {
  fails('invalid-data', /index 2 is 9/, () => levelOf({ ...floor(), indices: [0, 1, 9] }));
  fails('invalid-data', /./, () => Navmesh.load(bake(floor()).save().subarray(0, 60)));
  fails('invalid-argument', /slope/, () => Navmesh.bake(levelOf(floor()), { maxSlope: 200 }));
  fails('nothing-walkable', /./, () => bake(floor(0.2)));
  const world = worldOf(bake(floor()));
  const agent = world.addAgent(v(5, 0, 5));
  world.removeAgent(agent);
  fails('stale-id', /agent has been removed/, () => world.stop(agent));
});

test('a value of the wrong kind is refused by name', () => {
  const level = levelOf(floor());
  const world = worldOf(bake(floor()));
  const at = v(5, 0, 5);
  const agent = world.addAgent(at);
  for (const [message, work] of [
    [/`options.agentRadios` is not known.*agentRadius/, () => Navmesh.bake(level, { agentRadios: 1 })],
    [/`options.cellSize` is not a number/, () => Navmesh.bake(level, { cellSize: '0.1' })],
    [/none of indoor, terrain/, () => Navmesh.bake(level, { preset: 'toString' })],
    [/`level` is not a Level$/, () => Navmesh.bake(new Level2())],
    [/`bytes` is not a Uint8Array/, () => level.addBytes('a.obj', 'v 0 0 0')],
    [/item 1: `indices` is not a whole number/, () => level.addMesh({ ...floor(), indices: [0, 1.5, 2] })],
    [/`positions` is not an array/, () => level.addMesh({})],
    [/matrix` is not an array of 16/, () => level.addMesh({ ...floor(), matrix: [1] })],
    [/NUL/, () => world.tag('a\0b')],
    [/`position.z` is not a number/, () => world.addAgent(v(5, 0))],
    [/`position` is null/, () => world.addAgent()],
    [/not finite/, () => world.goTo(agent, v(NaN, 0, 0))],
    [/`agents` is not an id/, () => world.stop(1)],
    [/`goals` has 1 items, but `agents` has 2/, () => world.goTo([agent, agent], [at])],
    [/not a multiple of 3/, () => world.locate(new Float32Array(4))],
    [/is not an object with x, y, z/, () => world.locate([5, 0, 5])],
    [/room for 2 numbers, but needs 3/, () => world.readAgents(agent, { position: new Float32Array(2) })],
    [/`options.costs` is not an object/, () => world.addAgent(at, { costs: new Map() })],
    [/giant/, () => world.addAgent(at, { agentSize: 'giant' })],
    [/`world` is not a World$/, () => new Pathfinder(new World2())],
  ]) {
    fails('invalid-argument', message, work);
  }
  near(world.getAgents(agent).position, at, 0.01);
});

test('objects are disposed in any order, and using one afterwards is an error', () => {
  const navmesh = bake(floor());
  const world = worldOf(navmesh);
  const pathfinder = new Pathfinder(world);
  navmesh[Symbol.dispose]();
  world.dispose();
  world.dispose();
  assert(world.disposed && navmesh.disposed && !pathfinder.disposed);
  near(pathfinder.find(v(1, 0, 1), v(4, 0, 5)).length, 5);
  fails('disposed', /World has been disposed/, () => world.step(0.1));
  fails('disposed', /Navmesh has been disposed/, () => new World().addNavmesh(navmesh));
  pathfinder.dispose();
  fails('disposed', /Pathfinder/, () => pathfinder.resume());
});

test('progress is told, cancels by throwing, and cannot pull the level away', () => {
  const level = levelOf(floor());
  const shares = [];
  Navmesh.bake(level, { progress: (done) => shares.push(done) });
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.equal(shares.at(-1), 1);
  for (const limit of [0, 1]) {
    const progress = (done) => assert(done < limit, 'enough');
    assert.throws(() => Navmesh.bake(level, { progress }), /enough/);
  }
  fails('busy', /within/, () => Navmesh.bake(level, { progress: () => level.dispose() }));
  assert.equal(Navmesh.bake(level).getInfo().regionCount, 1);
});

test('making, failing and disposing leak nothing', () => {
  const bytes = bake(floor()).save();
  const positions = new Float32Array(90_000);
  const round = () => {
    const made = [levelOf({ positions }), Navmesh.load(bytes), new World()];
    made[2].addNavmesh(made[1]);
    made.push(new Pathfinder(made[2]), made[2].flyers());
    assert.throws(() => made[0].addMesh({ positions, indices: [0, 1] }));
    for (const each of made) each.dispose();
  };
  round();
  const before = memory.buffer.byteLength;
  // Together they take several times all the memory that there is.
  for (let i = 0; i < (3 * before) / positions.byteLength; ++i) round();
  assert.equal(memory.buffer.byteLength, before);
});

test('a batch that grows the memory is right, and spoils no earlier result', () => {
  const navmesh = bake(floor());
  const world = worldOf(navmesh);
  const bytes = navmesh.save();
  const shapes = world.draw();
  const before = memory.buffer.byteLength;
  const points = Float64Array.from({ length: 3 * Math.ceil(before / 96) }, (_, i) => (i % 3 === 1 ? 0 : 1 + (i % 8)));
  const places = world.locate(points);
  assert(memory.buffer.byteLength > before);
  assert.equal(places.length * 3, points.length);
  assert(places.every(({ position }, i) => position.x === points[3 * i] && position.z === points[3 * i + 2]));
  assert.deepEqual(bytes, navmesh.save());
  assert.deepEqual(shapes, world.draw());
});
