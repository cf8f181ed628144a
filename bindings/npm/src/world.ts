import { checkKeys } from './errors.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import type { Level } from './level.js';
import type { Navmesh } from './navmesh.js';
import { copyShapes, type DebugShapes } from './shapes.js';
import { adoptSteering, type Profile, type Steering } from './steering.js';
import { type Each, type Floats, type Ids, type Many, type MoveOptions, type Points, teleports } from './values.js';

const allLayers = ~0;

export interface LocateOptions {
  /** Metres that the floor may lie under the point. Default: any. */
  below?: number | undefined;
  /** Metres that it may lie over the point. Default: 0.5. */
  above?: number | undefined;
  agentSize?: string | undefined;
}

/** Navmeshes, links, objects, triggers and agents. A `Vec2` on its ground has z in `y`. */
export class World extends Handle {
  constructor(options?: t.WorldOptions) {
    super();
    own(this, 'world', c.worldCreate(options));
  }

  // The map

  /** The navmesh may then be disposed. `agentSize` names the size of agent that it is for. Default: every size. */
  addNavmesh(navmesh: Navmesh, options: t.Placement & { agentSize?: string | undefined } = {}): t.NavmeshId {
    const { agentSize, ...placement } = options;
    return c.worldAddNavmesh(this, navmesh, placement, agentSize);
  }

  /** Swaps in another bake of the same level, under any agents. */
  replaceNavmesh(id: t.NavmeshId, navmesh: Navmesh): void {
    c.worldReplaceNavmesh(this, id, navmesh);
  }

  /** Takes constant time. Agents, goals and link ends ride along. */
  moveNavmesh(id: t.NavmeshId, placement: t.Placement): void {
    c.worldMoveNavmesh(this, id, placement);
  }

  removeNavmesh(id: t.NavmeshId): void {
    c.worldRemoveNavmesh(this, id);
  }

  /** A tag's bit, as in `state.tags & world.tag('water')`. Naming a tag makes it; a world holds 64. */
  tag(name: string): bigint {
    return 1n << BigInt(c.worldTag(this, name));
  }

  /** Closes or opens, for every agent, all the ground and links that have a tag. */
  blockTag(name: string, blocked = true): void {
    c.worldBlockTag(this, c.worldTag(this, name), blocked);
  }

  /** Switches the tag volumes of this name. One that is off gives its ground no tag. */
  enableVolume(name: string, enabled = true): void {
    c.worldEnableVolume(this, name, enabled);
  }

  /** Joins each of 2 to 256 points to every other. Each attaches to the nearest floor. */
  addLink(points: Points, options?: t.LinkOptions): t.LinkId {
    return c.worldAddLink(this, points, options);
  }

  /** Attaches one of a link's points to a place instead, such as on a lift that is now at another stop. */
  attachLink(link: t.LinkId, point: number, place: t.Place): void {
    c.worldAttachLink(this, link, point, place);
  }

  enableLink(link: t.LinkId, enabled = true): void {
    c.worldEnableLink(this, link, enabled);
  }

  removeLink(link: t.LinkId): void {
    c.worldRemoveLink(this, link);
  }

  /** The floor straight under or over each point. */
  locate<At extends Points>(points: At, options: LocateOptions = {}): Each<t.Place | null, At> {
    checkKeys(options, ['below', 'above', 'agentSize'], 'options');
    const { below = Infinity, above = 0.5, agentSize } = options;
    return c.worldLocate(this, points, below, above, { agentSize }).like(points);
  }

  /** The nearest floor that the agent may stand on, within `distance`. */
  nearest<At extends Points>(points: At, distance = Infinity, options?: t.PathOptions): Each<t.Place | null, At> {
    return c.worldNearest(this, points, distance, options).like(points);
  }

  /** Follows the floor in a straight line, seen from above, from each snapped start until a wall. */
  raycast<From extends Points, To extends Points>(
    from: From,
    to: To,
    options?: t.PathOptions,
  ): Each<t.FloorHit, From, To> {
    return c.worldRaycast(this, from, to, options).like(from, to);
  }

  // Collision and triggers

  /** Takes a copy of the level's solid triangles, which hide things and stop agents in the air. Null takes them away. */
  setLevel(level: Level | null): void {
    c.worldSetLevel(this, level);
  }

  addObject(box: t.Box, options?: t.ObjectOptions): t.ObjectId {
    return c.worldAddObject(this, box, options);
  }

  moveObjects(objects: Ids<t.ObjectId>, transforms: Many<t.Transform>, options?: MoveOptions): void {
    c.worldMoveObjects(this, objects, transforms, teleports(options));
  }

  enableObject(object: t.ObjectId, enabled = true): void {
    c.worldEnableObject(this, object, enabled);
  }

  removeObject(object: t.ObjectId): void {
    c.worldRemoveObject(this, object);
  }

  /** It stops nothing, and reports the agents that enter and leave it. */
  addTrigger(box: t.Box, options?: t.TriggerOptions): t.TriggerId {
    return c.worldAddTrigger(this, box, options);
  }

  moveTriggers(triggers: Ids<t.TriggerId>, transforms: Many<t.Transform>, options?: MoveOptions): void {
    c.worldMoveTriggers(this, triggers, transforms, teleports(options));
  }

  enableTrigger(trigger: t.TriggerId, enabled = true): void {
    c.worldEnableTrigger(this, trigger, enabled);
  }

  removeTrigger(trigger: t.TriggerId): void {
    c.worldRemoveTrigger(this, trigger);
  }

  /** The first solid object on these layers, or triangle, on each segment. */
  cast<From extends Points, To extends Points>(from: From, to: To, layers = allLayers): Each<t.Hit, From, To> {
    return c.worldCast(this, from, to, layers).like(from, to);
  }

  /** The same for boxes that move. A box slides freely along what it touches. */
  sweep<Boxes extends Many<t.Box>, By extends Points>(
    boxes: Boxes,
    motions: By,
    layers = allLayers,
  ): Each<t.Hit, Boxes, By> {
    return c.worldSweep(this, boxes, motions, layers).like(boxes, motions);
  }

  /** Whether nothing lies between each pair. What an end merely rests on hides nothing. */
  lineOfSight<From extends Points, To extends Points>(from: From, to: To, layers = allLayers): Each<boolean, From, To> {
    return c.worldLineOfSight(this, from, to, layers).like(from, to);
  }

  /** The solid objects on these layers that overlap or touch a box. */
  overlap(box: t.Box, layers = allLayers): t.ObjectId[] {
    const [few, count] = c.worldOverlap(this, box, layers, 64);
    return (count <= few.count ? few : c.worldOverlap(this, box, layers, count)[0]).toArray(count);
  }

  // Agents

  /** Stands it on the floor nearest the point, which must be within its height. */
  addAgent(position: t.Vec3, options?: t.AgentOptions): t.AgentId {
    return c.worldAddAgent(this, position, options);
  }

  /** Sets its costs, its two speeds and its part in the crowd, to their defaults if left out. The rest is for life. */
  changeAgent(agent: t.AgentId, options: t.AgentOptions): void {
    c.worldChangeAgent(this, agent, options);
  }

  teleportAgent(agent: t.AgentId, position: t.Vec3): void {
    c.worldTeleportAgent(this, agent, position);
  }

  removeAgent(agent: t.AgentId): void {
    c.worldRemoveAgent(this, agent);
  }

  /** A way for agents of the crowd to steer. It perceives the groups `agents`, `obstacles` and `walls`. */
  addCrowdProfile(profile: Profile): t.ProfileId {
    return c.worldAddCrowdProfile(this, profile);
  }

  /** Each finds and follows a path. If it cannot get there it goes as near as it can. */
  goTo(agents: Ids<t.AgentId>, goals: Points, options?: t.GoalOptions): void {
    c.worldGoTo(this, agents, goals, options);
  }

  stop(agents: Ids<t.AgentId>): void {
    c.worldStop(this, agents);
  }

  /** For agents with no goal, such as the player. */
  setInputs(agents: Ids<t.AgentId>, inputs: Many<t.AgentInput>): void {
    c.worldSetInputs(this, agents, inputs);
  }

  /** Takes positions from your physics. Each slides there along its floor, and keeps its velocity and its path. */
  correct(agents: Ids<t.AgentId>, positions: Points): void {
    c.worldCorrect(this, agents, positions);
  }

  /** Advances by 0 to 60 seconds, and tells what happened, in order. */
  step(seconds: number): t.AgentEvent[] {
    return c.worldStep(this, seconds).items;
  }

  getAgents<Which extends Ids<t.AgentId>>(agents: Which): Each<t.AgentState, Which> {
    return c.worldGetAgents(this, agents).like(agents);
  }

  /** Fills your arrays, and makes no object for an agent: 3 numbers each, or 2 for `facing`. */
  readAgents(agents: Ids<t.AgentId>, into: Partial<Record<'position' | 'velocity' | 'facing', Floats>>): void {
    c.worldGetAgents(this, agents).fill(['position', 'velocity', 'facing'], into);
  }

  /** The flyers that this world steps and draws. They perceive its solid objects. Dispose of each result. */
  flyers(): Steering {
    return adoptSteering(c.worldFlyers(this));
  }

  /** A ball among the flyers' percepts, in the group `characters`, that stays at the agent's middle. */
  perceptOf(agent: t.AgentId): t.PerceptId {
    return c.worldPerceptOf(this, agent);
  }

  draw(view: t.View = 'all'): DebugShapes {
    return copyShapes(c.worldDraw(this, view));
  }
}
