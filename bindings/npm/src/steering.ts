import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import { copyShapes, type DebugShapes } from './shapes.js';
import { type Each, type Floats, type Ids, type MoveOptions, type Points, teleports } from './values.js';

export interface Grouped {
  /** The name of a group of percepts. */
  group?: string | undefined;
}

/** How a kind of agent steers. Its ranges are checked when it is added to a steering or a world. */
export class Profile extends Handle {
  constructor(style: t.Style = 'empty', options?: t.ProfileOptions) {
    super();
    own(this, 'profile', c.profileCreate(style, options));
  }

  /** It reacts to `group`. Default: `agents` to adjust or avoid collisions, or else `obstacles`. */
  addBehaviour(behaviour: t.Behaviour, options: t.BehaviourOptions & Grouped = {}): void {
    const { group, ...rest } = options;
    c.profileAddBehaviour(this, behaviour, group, rest);
  }

  /** Replaces an objective, or adds the next, up to 8. A profile starts with 0 for interest and 1 for danger. */
  setObjective(index: number, options: t.ObjectiveOptions): void {
    c.profileSetObjective(this, index, options);
  }
}

/** Agents that steer in a plane or in flight, and what they perceive. */
export class Steering extends Handle {
  constructor(space: t.Space, options?: t.SteeringOptions) {
    super();
    own(this, 'steering', c.steeringCreate(space, options));
  }

  /** Takes a copy, so the profile may then be disposed. */
  addProfile(profile: Profile): t.ProfileId {
    return c.steeringAddProfile(this, profile);
  }

  /** Changes it for all its agents. */
  replaceProfile(id: t.ProfileId, profile: Profile): void {
    c.steeringReplaceProfile(this, id, profile);
  }

  /** Others perceive it in `group`. Default: `agents`. */
  addAgent(profile: t.ProfileId, position: t.Vec3, options: t.PerceptOptions & Grouped = {}): t.PerceptId {
    const { group, ...rest } = options;
    return c.steeringAddAgent(this, profile, position, group, rest);
  }

  /** A ball or a box that Wend does not move. The default group is `obstacles`. */
  addObstacle(position: t.Vec3, options: t.PerceptOptions & Grouped = {}): t.PerceptId {
    const { group, ...rest } = options;
    return c.steeringAddObstacle(this, position, group, rest);
  }

  /** The default group is `walls`. */
  addWall(from: t.Vec3, to: t.Vec3, options: t.PerceptOptions & Grouped = {}): t.PerceptId {
    const { group, ...rest } = options;
    return c.steeringAddWall(this, from, to, group, rest);
  }

  remove(percept: t.PerceptId): void {
    c.steeringRemove(this, percept);
  }

  /**
   * Obstacles, and agents with no controller, get the velocity that their moves show; other agents keep theirs. With
   * `teleport` they all arrive at rest.
   */
  move(percepts: Ids<t.PerceptId>, positions: Points, options?: MoveOptions): void {
    c.steeringMove(this, percepts, positions, teleports(options));
  }

  face(percepts: Ids<t.PerceptId>, forwards: Points): void {
    c.steeringFace(this, percepts, forwards);
  }

  setProfile(agent: t.PerceptId, profile: t.ProfileId): void {
    c.steeringSetProfile(this, agent, profile);
  }

  setMaxSpeed(agent: t.PerceptId, maxSpeed: number): void {
    c.steeringSetMaxSpeed(this, agent, maxSpeed);
  }

  /** Sets each agent's target, which it follows, arrives at or orbits as its profile says. So do the next three. */
  goTo(agents: Ids<t.PerceptId>, targets: Points): void {
    c.steeringGoTo(this, agents, targets);
  }

  /** `offset` is in the leader's own space. */
  follow(agent: t.PerceptId, leader: t.PerceptId, offset: t.Vec3 = { x: 0, y: 0, z: 0 }): void {
    c.steeringFollow(this, agent, leader, offset);
  }

  /** Each point is the target until the agent is within `radius` of it. */
  patrol(agent: t.PerceptId, points: Points, route: t.Route, radius: number): void {
    c.steeringPatrol(this, agent, points, route, radius);
  }

  /** Gives each agent a slot behind or round the leader. Slots are `spacing` apart. */
  formUp(leader: t.PerceptId, agents: Ids<t.PerceptId>, formation: t.Formation, spacing: number): void {
    c.steeringFormUp(this, leader, agents, formation, spacing);
  }

  /** Leaves them with no target. */
  stop(agents: Ids<t.PerceptId>): void {
    c.steeringStop(this, agents);
  }

  /** Lets the agents decide, and moves them, for 0 to 60 seconds. A world's flyers are refused: it steps them. */
  step(seconds: number): void {
    c.steeringStep(this, seconds);
  }

  getStates<Which extends Ids<t.PerceptId>>(percepts: Which): Each<t.PerceptState, Which> {
    return c.steeringGetStates(this, percepts).like(percepts);
  }

  /** Fills your arrays, and makes no object for a percept: 3 numbers each. */
  readStates(
    percepts: Ids<t.PerceptId>,
    into: Partial<Record<'position' | 'velocity' | 'forward' | 'wantedVelocity', Floats>>,
  ): void {
    c.steeringGetStates(this, percepts).fill(['position', 'velocity', 'forward', 'wantedVelocity'], into);
  }

  /** Every percept and agent. */
  draw(): DebugShapes {
    return copyShapes(c.steeringDraw(this));
  }

  /** One agent's receptors, context map and decision, `across` wide. */
  drawInsight(agent: t.PerceptId, across: number): DebugShapes {
    return copyShapes(c.steeringDrawInsight(this, agent, across));
  }
}

/** @internal For a handle that a world has made. */
export const adoptSteering = (pointer: number): Steering =>
  own(Object.create(Steering.prototype) as Steering, 'steering', pointer);
