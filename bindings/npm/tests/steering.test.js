import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, Profile, Steering } from 'wend-navigation';
import { bake, distance, fails, floor, near, run, v, worldOf } from './support.js';

await load();

test('a pedestrian goes round an obstacle to its target', () => {
  const steering = new Steering('xy');
  const agent = steering.addAgent(steering.addProfile(new Profile('pedestrian')), v(0, 0, 0), { maxSpeed: 3 });
  const rock = steering.addObstacle(v(50, 50, 0), { radius: 1 });
  steering.move(rock, v(5, 0, 0), { teleport: true });
  steering.remove(steering.addWall(v(8, -50, 0), v(8, 50, 0)));
  steering.goTo(agent, v(10, 0, 0));
  const position = new Float64Array(3);
  for (let i = 0; i < 600; ++i) {
    steering.step(1 / 60);
    steering.readStates(agent, { position });
    assert(distance(v(...position), v(5, 0, 0)) > 1.45);
  }
  near(steering.getStates(agent).position, v(10, 0, 0), 0.5);
  assert(steering.draw().lines.widths.length > 0);
  assert(steering.drawInsight(agent, 2).lines.widths.length > 0);
});

test('a profile of your own seeks its group, and can be replaced', () => {
  const reacting = (behaviour) => {
    const profile = new Profile('empty', { controller: 'direct' });
    profile.addBehaviour(behaviour, { group: 'food', outer: 100, objective: 0 });
    profile.setObjective(0, { weight: 1, normalise: true });
    return profile;
  };
  const steering = new Steering('xz');
  const profile = steering.addProfile(reacting('seek'));
  const agent = steering.addAgent(profile, v(0, 0, 0));
  steering.setMaxSpeed(agent, 2);
  steering.addObstacle(v(20, 0, 0), { group: 'food' });
  run(steering, 1);
  near(steering.getStates(agent).velocity, v(2, 0, 0), 0.5);
  steering.replaceProfile(profile, reacting('flee'));
  run(steering, 1);
  near(steering.getStates(agent).velocity, v(-2, 0, 0), 0.5);
});

test('agents patrol, follow and form up', () => {
  const steering = new Steering('xz');
  const idle = steering.addProfile(new Profile());
  const walking = steering.addProfile(new Profile('pedestrian'));
  const leader = steering.addObstacle(v(0, 0, 0), { group: 'leaders' });
  steering.face(leader, v(1, 0, 0));
  const agents = [v(9, 0, 0), v(5, 0, 5), v(-5, 0, -2)].map((at) => steering.addAgent(idle, at, { maxSpeed: 3 }));
  for (const agent of agents) steering.setProfile(agent, walking);
  steering.patrol(agents[0], [v(12, 0, 0), v(12, 0, 3)], 'once', 0.5);
  steering.follow(agents[1], leader, v(0, 0, 4));
  steering.formUp(leader, agents.slice(2), 'column', 3);
  run(steering, 8);
  steering.stop(agents);
  const expected = [v(12, 0, 3), v(4, 0, 0), v(-3, 0, 0)];
  steering.getStates(agents).forEach((state, i) => near(state.position, expected[i], 0.6));
});

test('a world steps its flyers, which perceive its agents', () => {
  const world = worldOf(bake(floor()));
  const flyers = world.flyers();
  assert(flyers instanceof Steering);
  const bat = flyers.addAgent(flyers.addProfile(new Profile('ship')), v(0, 8, 0), { maxSpeed: 4 });
  flyers.follow(bat, world.perceptOf(world.addAgent(v(5, 0, 5), { height: 2 })), v(0, 3, 0));
  fails('invalid-argument', /world/, () => flyers.step(0.1));
  run(world, 10);
  near(flyers.getStates(bat).position, v(5, 4, 5), 2);
});
