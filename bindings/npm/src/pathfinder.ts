import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import type { Each, Points, Points2 } from './values.js';
import type { World } from './world.js';
import type { World2 } from './world2.js';

/** Searches a world. It holds one search at a time. */
export class Pathfinder extends Handle {
  constructor(world: World) {
    super();
    own(this, 'pathfinder', c.pathfinderCreate(world), world);
  }

  /** To find no path is no error: see its `status`. */
  find<From extends Points, To extends Points>(from: From, to: To, options?: t.PathOptions): Each<t.Path, From, To> {
    return c.pathfinderFind(this, from, to, options).like(from, to);
  }

  /** Begins a search for whichever goal is cheapest to reach. Any other call but `resume` ends it. */
  start(from: t.Vec3, goals: Points, options?: t.PathOptions): void {
    c.pathfinderStart(this, from, goals, options);
  }

  /** Works for about this many expansions, or by default to the end. The world may change between calls. */
  resume(expansions = 0): t.Path {
    return c.pathfinderResume(this, expansions);
  }

  /** A place that can be reached from a point, chosen evenly within `radius`. The same seed gives the same place. */
  randomPlace(from: t.Vec3, radius: number, seed: number, options?: t.PathOptions): t.Place | null {
    return c.pathfinderRandomPlace(this, from, radius, seed, options);
  }
}

/** Searches a 2D world, as a `Pathfinder` does. It learns the map as it goes, so keep it. */
export class Pathfinder2 extends Handle {
  constructor(world: World2) {
    super();
    own(this, 'pathfinder2', c.pathfinder2Create(world), world);
  }

  find<From extends Points2, To extends Points2>(
    from: From,
    to: To,
    options?: t.PathOptions2,
  ): Each<t.Path2, From, To> {
    return c.pathfinder2Find(this, from, to, options).like(from, to);
  }

  start(from: t.Vec2, goals: Points2, options?: t.PathOptions2): void {
    c.pathfinder2Start(this, from, goals, options);
  }

  resume(expansions = 0): t.Path2 {
    return c.pathfinder2Resume(this, expansions);
  }

  randomPlace(from: t.Vec2, radius: number, seed: number, options?: t.PathOptions2): t.Place2 | null {
    return c.pathfinder2RandomPlace(this, from, radius, seed, options);
  }
}
