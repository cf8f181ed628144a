/** What bridge/steering answers. */

import type { Point, Shapes } from '../../render/shapes';

/** A part of a profile, with the keys of a scene file. */
export type Keys = Record<string, unknown>;

export interface Rule extends Keys {
  kind: string;
}

/** In full, with no preset. */
export interface Profile extends Keys {
  sensor: Keys;
  controller: Keys;
  behaviours: Rule[];
  processors: Rule[];
  objectives: Keys[];
}

export interface Flyer {
  name: string;
  position: Point;
}

export interface Insight {
  position: Point;
  forward: Point;
  speed: number;
  /** The width of its drawing. */
  size: number;
  receptors: Point[];
  /** By objective, and then by receptor. */
  values: number[][];
  percepts: number;
  planes: { percept: string; bend: number; strength: number }[];
  decision: { direction: Point; speed: number; receptor: number };
  shapes: Shapes;
}
