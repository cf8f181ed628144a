import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Driver2, Level2, load, Navmesh2, Pathfinder2, Tile, World2 } from 'wend-navigation';
import { near, run, v } from './support.js';

await load();

/** Ground at y = 1 from x = 0 to 14, with a gap from 6 to 8. */
function gap() {
  const level = new Level2();
  level.addTiles(Array(6).fill(Tile.solid), 6);
  level.addShape('box', [v(8, 0), v(14, 1)]);
  const world = new World2();
  world.addNavmesh(Navmesh2.bake(level));
  return world;
}

test('a gap is crossed by a link or by generated jumps', () => {
  const world = gap();
  const pathfinder = new Pathfinder2(world);
  const cross = () => pathfinder.find(v(1, 1), v(13, 1));
  assert.equal(cross().reason, 'no-link');
  const link = world.addLink(Float64Array.of(5, 1, 9, 1), { kind: 'teleport' });
  near(cross().cost, 8, 0.01);
  world.attachLink(link, 1, world.locate(v(12, 5)));
  near(cross().cost, 5, 0.01);
  world.enableLink(link, false);
  assert.equal(cross().reason, 'link-disabled');
  world.removeLink(link);
  const jumps = world.generateJumps({ dropThrough: false, avoid: ['fire'] });
  world.updateJumps(jumps, v(0, 0), v(14, 2));
  pathfinder.start(v(1, 1), v(13, 1));
  assert(pathfinder.resume().steps.some((step) => step.kind === 'jump'));
  world.removeJumps(jumps);
  assert.equal(cross().status, 'partial');
  assert(pathfinder.randomPlace(v(1, 1), 50, 3).position.x <= 6);
});

test('areas tag the ground', () => {
  const world = gap();
  const walk = () => new Pathfinder2(world).find(v(1, 1), v(5, 1), { costs: { mud: 3 } });
  const area = world.addArea([v(2, 0), v(3, 0), v(3, 2), v(2, 2)], ['mud']);
  near(walk().cost, 6, 0.6);
  world.moveArea(area, { position: v(1, 0) });
  assert.equal(world.nearest(v(3.5, 1.2)).tags, world.tag('mud'));
  world.blockTag('mud');
  assert.equal(walk().reason, 'forbidden-tag');
  world.removeArea(area);
  near(walk().cost, 4, 0.01);
});

test('an agent rides a platform that keeps a timetable', () => {
  const level = new Level2();
  level.addShape('one-way', [v(0, 0), v(4, 0)]);
  const world = new World2();
  const lift = world.addNavmesh(Navmesh2.bake(level));
  world.replaceNavmesh(lift, Navmesh2.bake(level));
  const agent = world.addAgent(v(2, 0));
  world.moveNavmesh(lift, { position: v(0, 0) });
  world.setTimetable(
    lift,
    [0, 4, 0].map((y, i) => ({ time: 2 * i, position: v(0, y) })),
  );
  run(world, 1);
  near(world.getAgents(agent).position, v(2, 2), 0.05);
  world.removeNavmesh(lift);
  assert.equal(world.locate(v(2, 9)), null);
});

test('agents go, chase, patrol and wander', () => {
  const world = gap();
  world.generateJumps();
  const agents = [1, 1, 1, 1].map((x) => world.addAgent(v(x, 1)));
  const [goer, chaser, guard, idler] = agents;
  world.goTo(goer, v(13, 1));
  world.chase(chaser, v(13, 1), { distance: 2 });
  world.changeAgent(guard, { speed: 1 });
  world.patrol(guard, [v(5, 1), v(1, 1)]);
  world.wander(idler, 3, 11, 0.1);
  assert(run(world, 6).some((event) => event.agent === goer && event.linkKind === 'jump'));
  const position = new Float32Array(8);
  world.readAgents(agents, { position });
  [13, 11, 3].forEach((x, i) => near(position[2 * i], x, 0.3));
  assert.notEqual(position[6], 1);
  world.stop(agents);
  world.teleportAgent(guard, v(10, 1));
  world.removeAgent(idler);
  run(world, 1);
  near(world.getAgents(guard).position, v(10, 1), 0.01);
  assert(world.draw().lines.widths.length > 0);
});

test('a driver presses toward its goal', () => {
  const world = gap();
  const driver = new Driver2(world, world.generateJumps(), v(3, 1));
  const press = () => {
    const { left, right } = driver.tick({ position: v(3, 1), velocity: v(0, 0), grounded: true }).buttons;
    return [left, right];
  };
  driver.goTo(v(5, 1));
  assert.deepEqual(press(), [false, true]);
  driver.stop();
  assert.deepEqual(press(), [false, false]);
  driver.chase(v(1, 1));
  assert.deepEqual(press(), [true, false]);
});
