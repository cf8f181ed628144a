import { checkKeys } from './errors.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import type { Navmesh2 } from './navmesh.js';
import { copyShapes, type DebugShapes } from './shapes.js';
import { adoptSteering, type Steering } from './steering.js';
import type { Each, Floats, Ids, Points2 } from './values.js';

export interface ChaseOptions {
  /** The target's, which tells where it will land. */
  velocity?: t.Vec2 | undefined;
  /** How far short of it to stop. Default: 0. */
  distance?: number | undefined;
}

function chaseArguments(options: ChaseOptions): [t.Vec2, number] {
  checkKeys(options, ['velocity', 'distance'], 'options');
  return [options.velocity ?? { x: 0, y: 0 }, options.distance ?? 0];
}

/** 2D navmeshes, links, areas and agents. It starts with the tag `hazard`. */
export class World2 extends Handle {
  constructor() {
    super();
    own(this, 'world2', c.world2Create(undefined));
  }

  // The map

  /**
   * The navmesh may then be disposed. The first in an empty world gives it its default agent. Only bare ground, with no
   * platforms, links or areas of its own, can be turned, scaled, moved or replaced.
   */
  addNavmesh(navmesh: Navmesh2, placement?: t.Placement2): t.NavmeshId {
    return c.world2AddNavmesh(this, navmesh, placement);
  }

  replaceNavmesh(id: t.NavmeshId, navmesh: Navmesh2): void {
    c.world2ReplaceNavmesh(this, id, navmesh);
  }

  /** Agents, goals and link ends ride along. Jumps that are generated later leave it out, unless it has a timetable. */
  moveNavmesh(id: t.NavmeshId, placement: t.Placement2): void {
    c.world2MoveNavmesh(this, id, placement);
  }

  /** Each step then moves it from key to key, and round again: the last position is the first. No keys end that. */
  setTimetable(id: t.NavmeshId, keys: readonly t.Key2[]): void {
    c.world2SetTimetable(this, id, keys);
  }

  removeNavmesh(id: t.NavmeshId): void {
    c.world2RemoveNavmesh(this, id);
  }

  /** A tag's bit, as in `state.tags & world.tag('water')`. Naming a tag makes it; a world holds 64. */
  tag(name: string): bigint {
    return 1n << BigInt(c.world2Tag(this, name));
  }

  /** Closes or opens, for every agent, all the ground and links that have a tag. */
  blockTag(name: string, blocked = true): void {
    c.world2BlockTag(this, c.world2Tag(this, name), blocked);
  }

  /** Tags the ground inside a polygon of 3 to 1,024 corners. It may ride `on` a navmesh, in that one's space. */
  addArea(outline: Points2, tags: readonly string[], on?: t.NavmeshId): t.AreaId {
    return c.world2AddArea(this, outline, tags, on ?? (0n as t.NavmeshId));
  }

  moveArea(area: t.AreaId, placement: t.Placement2): void {
    c.world2MoveArea(this, area, placement);
  }

  removeArea(area: t.AreaId): void {
    c.world2RemoveArea(this, area);
  }

  /** Joins each of 2 to 256 points to every other. Each attaches to the nearest ground. */
  addLink(points: Points2, options?: t.LinkOptions): t.LinkId {
    return c.world2AddLink(this, points, options);
  }

  attachLink(link: t.LinkId, point: number, place: t.Place2): void {
    c.world2AttachLink(this, link, point, place);
  }

  enableLink(link: t.LinkId, enabled = true): void {
    c.world2EnableLink(this, link, enabled);
  }

  removeLink(link: t.LinkId): void {
    c.world2RemoveLink(this, link);
  }

  /** Adds the jumps, falls and drops that one kind of character can make over all that is now in the world, as links. */
  generateJumps(options?: t.JumpOptions2): t.JumpsId {
    return c.world2GenerateJumps(this, options);
  }

  /** Brings them up to date after the ground has changed between two opposite corners. */
  updateJumps(jumps: t.JumpsId, corner: t.Vec2, opposite: t.Vec2): void {
    c.world2UpdateJumps(this, jumps, corner, opposite);
  }

  removeJumps(jumps: t.JumpsId): void {
    c.world2RemoveJumps(this, jumps);
  }

  /** Where something dropped from each point would land, at most `below` under it. Default: any distance. */
  locate<At extends Points2>(points: At, options: { below?: number | undefined } = {}): Each<t.Place2 | null, At> {
    checkKeys(options, ['below'], 'options');
    return c.world2Locate(this, points, options.below ?? Infinity).like(points);
  }

  /** The nearest ground that the agent may stand on, within `distance`. */
  nearest<At extends Points2>(points: At, distance = Infinity, options?: t.PathOptions2): Each<t.Place2 | null, At> {
    return c.world2Nearest(this, points, distance, options).like(points);
  }

  // Agents

  addAgent(position: t.Vec2, options?: t.AgentOptions2): t.AgentId {
    return c.world2AddAgent(this, position, options);
  }

  /** Sets all its options, to their defaults if left out. */
  changeAgent(agent: t.AgentId, options: t.AgentOptions2): void {
    c.world2ChangeAgent(this, agent, options);
  }

  teleportAgent(agent: t.AgentId, position: t.Vec2): void {
    c.world2TeleportAgent(this, agent, position);
  }

  removeAgent(agent: t.AgentId): void {
    c.world2RemoveAgent(this, agent);
  }

  goTo(agents: Ids<t.AgentId>, goals: Points2): void {
    c.world2GoTo(this, agents, goals, undefined);
  }

  /** Call it whenever the target has moved. Each heads for where that stands or will land. */
  chase(agents: Ids<t.AgentId>, target: t.Vec2, options: ChaseOptions = {}): void {
    c.world2Chase(this, agents, target, ...chaseArguments(options));
  }

  /** Visits two or more points in turn, for ever, and pauses at each for some seconds. */
  patrol(agent: t.AgentId, points: Points2, pause = 0): void {
    c.world2Patrol(this, agent, points, pause);
  }

  /** Visits reachable places within `radius` of where it is now. The same seed gives the same places. */
  wander(agent: t.AgentId, radius: number, seed: number, pause = 0): void {
    c.world2Wander(this, agent, radius, seed, pause);
  }

  stop(agents: Ids<t.AgentId>): void {
    c.world2Stop(this, agents);
  }

  /** Moves what has a timetable and then the agents, and tells what happened, in order. */
  step(seconds: number): t.AgentEvent[] {
    return c.world2Step(this, seconds).items;
  }

  getAgents<Which extends Ids<t.AgentId>>(agents: Which): Each<t.AgentState2, Which> {
    return c.world2GetAgents(this, agents).like(agents);
  }

  /** Fills your arrays, and makes no object for an agent: 2 numbers each. */
  readAgents(agents: Ids<t.AgentId>, into: Partial<Record<'position' | 'velocity' | 'up', Floats>>): void {
    c.world2GetAgents(this, agents).fill(['position', 'velocity', 'up'], into);
  }

  /** The flyers that this world steps and draws. They perceive its ground as walls. Dispose of each result. */
  flyers(): Steering {
    return adoptSteering(c.world2Flyers(this));
  }

  /** A ball among the flyers' percepts, in the group `characters`, that stays at the agent's middle. */
  perceptOf(agent: t.AgentId): t.PerceptId {
    return c.world2PerceptOf(this, agent);
  }

  draw(view: t.View = 'all'): DebugShapes {
    return copyShapes(c.world2Draw(this, view));
  }
}

/** Presses the buttons of a 2D character that your own physics moves. */
export class Driver2 extends Handle {
  /** It moves as `jumps` were generated for, which overrules the options' body, speeds and gravity. */
  constructor(world: World2, jumps: t.JumpsId, position: t.Vec2, options?: t.AgentOptions2) {
    super();
    own(this, 'driver2', c.driver2Create(world, jumps, position, options));
  }

  goTo(goal: t.Vec2): void {
    c.driver2GoTo(this, goal);
  }

  chase(target: t.Vec2, options: ChaseOptions = {}): void {
    c.driver2Chase(this, target, ...chaseArguments(options));
  }

  stop(): void {
    c.driver2Stop(this);
  }

  /** Call it once a tick, after the world's step. */
  tick(body: t.Body2): { buttons: t.Buttons2; events: Omit<t.AgentEvent, 'agent'>[] } {
    const [events, buttons] = c.driver2Tick(this, body);
    return { buttons, events: events.items };
  }
}
