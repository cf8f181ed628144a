// 3D worlds, against what geometry says.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, Pathfinder, Profile, World } from 'wend-navigation';
import { bake, box, distance, floor, levelOf, near, run, v, worldOf } from './support.js';

await load();
const square = bake(floor());

test('queries take one point, objects or a typed array', () => {
  const world = worldOf(square);
  const pathfinder = new Pathfinder(world);
  near(world.locate(v(5, 9, 5)).position, v(5, 0, 5), 0.01);
  assert.deepEqual(world.locate([v(50, 0, 5), v(5, 9, 5)], { below: 1 }), [null, null]);
  near(world.nearest(v(50, 0, 5)).position.x, 9.7, 0.11);
  const [wall, open] = world.raycast(v(5, 0, 5), [v(15, 0, 5), v(6, 0, 6)]);
  assert.deepEqual([wall.blocked, open.blocked, open.share], [true, false, 1]);
  near(wall.normal, v(-1, 0));

  const paths = pathfinder.find(Float32Array.of(1, 0, 1, 4, 0, 3), v(4, 0, 5));
  paths.forEach((path, i) => near(path.length, [5, 2][i]));
  assert.deepEqual(pathfinder.find([], []), []);
  pathfinder.start(v(1, 0, 1), [v(9, 0, 9), v(2, 0, 1)]);
  assert.equal(pathfinder.resume().goal, 1);
  const place = pathfinder.randomPlace(v(5, 0, 5), 2, 7);
  assert(distance(place.position, v(5, 0, 5)) <= 2);
  assert.deepEqual(pathfinder.randomPlace(v(5, 0, 5), 2, 7), place);
});

test('tags go by name', () => {
  const pool = { positions: [4, -1, -1, 6, 1, 11], indices: [], name: 'pool', tag: 'water', role: 'tag-volume' };
  const navmesh = bake(floor(), pool);
  assert.deepEqual(navmesh.getInfo().markers, [
    { box: box(4, -1, -1, 6, 1, 11), name: 'pool', tag: 'water', role: 'tag-volume' },
  ]);
  const world = worldOf(navmesh);
  const cross = (options) => new Pathfinder(world).find(v(1, 0, 5), v(9, 0, 5), options);
  assert.equal(world.locate(v(5, 0, 5)).tags, world.tag('water'));
  near(cross({ costs: { lava: 9, water: 4 } }).cost, 6 + 2 * 4, 0.7);
  world.blockTag('water');
  assert.equal(cross().reason, 'forbidden-tag');
  world.enableVolume('pool', false);
  assert.equal(cross().status, 'complete');
});

test('links join navmeshes, which move', () => {
  const world = worldOf(square);
  const island = world.addNavmesh(square, { position: v(20, 0, 0) });
  const cross = (options) => new Pathfinder(world).find(v(1, 0, 5), v(25, 0, 5), options);
  assert.equal(cross().reason, 'no-link');
  const link = world.addLink([v(9, 0, 5), v(21, 0, 5)], { kind: 40, tags: ['rope'] });
  assert.deepEqual(cross().steps[1], { link, kind: 40, fromPoint: 0, toPoint: 1 });
  assert.equal(cross({ costs: { rope: Infinity } }).status, 'partial');
  world.attachLink(link, 1, world.locate(v(23, 0, 5)));
  near(cross().points[2], v(23, 0, 5), 0.01);
  world.enableLink(link, false);
  assert.equal(cross().reason, 'link-disabled');
  world.removeLink(link);
  world.moveNavmesh(island, { position: v(20, 2, 0), yaw: 90 });
  near(world.locate(v(22, 3, -3)).local, v(3, 0, 2), 0.01);
  world.replaceNavmesh(island, bake(floor(20)));
  assert.equal(world.locate(v(35, 3, -15)).navmesh, island);
  world.removeNavmesh(island);
  assert.equal(world.locate(v(22, 3, -3)), null);
});

test('agent sizes go by name', () => {
  const world = new World();
  world.addNavmesh(square, { agentSize: 'large' });
  const small = world.addNavmesh(square, { agentSize: 'small' });
  assert.equal(world.locate(v(5, 0, 5), { agentSize: 'small' }).navmesh, small);
});

test('objects stop segments and boxes', () => {
  const world = new World();
  const crate = world.addObject(box(4, 0, -1, 6, 2, 1), { collision: 'dynamic', layers: 1 << 31 });
  const [from, to] = [v(0, 1, 0), v(10, 1, 0)];
  assert.equal(world.cast(from, to).object, crate);
  near(world.cast(from, to).share, 0.4);
  assert.equal(world.cast(from, to, 1).object, null);
  near(world.sweep(box(0, 0, 0, 1, 1, 1), v(10, 0, 0)).share, 0.3, 1e-3);
  world.moveObjects(crate, { position: v(2, 0, 0) }, { teleport: true });
  near(world.cast(from, to).share, 0.6);
  world.enableObject(crate, false);
  assert.equal(world.lineOfSight(from, to), true);
  world.removeObject(crate);
  world.setLevel(levelOf(floor()));
  assert.deepEqual(world.lineOfSight(v(5, 1, 5), [v(5, -1, 5), v(5, 2, 5)]), [false, true]);
  world.setLevel(null);
  assert.equal(world.lineOfSight(v(5, 1, 5), v(5, -1, 5)), true);
  const heap = Array.from({ length: 100 }, () => world.addObject(box(0, 0, 0, 1, 1, 1)));
  assert.deepEqual(new Set(world.overlap(box(0, 0, 0, 2, 2, 2))), new Set(heap));
  assert.deepEqual(world.overlap(box(5, 5, 5, 6, 6, 6)), []);
});

test('an agent walks through a trigger to its goal, and then obeys inputs', () => {
  const world = worldOf(square);
  const trigger = world.addTrigger(box(0, 0, 0, 1, 2, 10));
  world.moveTriggers([trigger], [{ position: v(4, 0, 0) }], { teleport: true });
  const agent = world.addAgent(v(1, 0, 5), { speed: 4 });
  world.goTo(agent, v(9, 0, 5));
  assert.deepEqual(
    run(world, 3).map((event) => [event.kind, event.agent, event.trigger]),
    [
      ['trigger-enter', agent, trigger],
      ['trigger-exit', agent, trigger],
      ['arrived', agent, null],
    ],
  );
  world.enableTrigger(trigger, false);
  world.removeTrigger(trigger);
  world.changeAgent(agent, { speed: 2 });
  world.teleportAgent(agent, v(2, 0, 2));
  world.correct(agent, v(3, 0, 2));
  world.setInputs(agent, { wish: v(0, 1) });
  run(world, 1);
  near(world.getAgents(agent).position, v(3, 0, 4), 0.05);
});

test('a crowd swaps sides without overlapping', () => {
  const world = worldOf(square);
  const profile = world.addCrowdProfile(new Profile('pedestrian'));
  const starts = [v(2, 0, 5), v(8, 0, 5)];
  const agents = BigUint64Array.from(starts, (at) => world.addAgent(at, { crowd: true, radius: 0.4, profile }));
  world.goTo(agents, starts.toReversed());
  const position = new Float64Array(6);
  for (let i = 0; i < 360; ++i) {
    world.step(1 / 60);
    world.readAgents(agents, { position });
    assert(Math.hypot(position[0] - position[3], position[2] - position[5]) > 0.78);
  }
  const states = world.getAgents(agents);
  assert.deepEqual(
    [...position],
    states.flatMap((state) => Object.values(state.position)),
  );
  states.forEach((state, i) => near(state.position, starts[1 - i], 0.5));
});

test("the map's shapes cover its floor", () => {
  const { triangles, lines } = worldOf(square).draw('map');
  let area = 0;
  for (let i = 0; i < triangles.positions.length; i += 9) {
    const [ax, , az, bx, , bz, cx, , cz] = triangles.positions.subarray(i, i + 9);
    area += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
  }
  near(area, 9.4 ** 2, 4);
  assert.equal(triangles.colors.length / 4, triangles.positions.length / 3);
  assert.deepEqual([lines.positions.length / 6, lines.colors.length / 8], [lines.widths.length, lines.widths.length]);
  assert(lines.widths.length >= 4 && lines.widths.every((width) => width > 0));
});
