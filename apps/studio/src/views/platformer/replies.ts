/** What bridge/platformer answers. Its points are Y up. */

import type { Point, Shapes } from '../../render/shapes';
import type { Spot } from './design';

/** As `wend bake --json` prints it. */
export interface Summary {
  y_down: boolean;
  tile_size: number;
  cell_size: number;
  max_clearance: number;
  agent: { height: number; width: number; max_slope: number };
  movement: Record<string, number | boolean | null>;
  spawns: { name: string; position: Spot }[];
  surfaces: number;
  segments: number;
  one_way_segments: number;
  usable_length: number;
  ladders: number;
  links: number;
  generated_links: number;
  markers: number;
  taken: { source: string; role: string; count: number }[];
}

export interface Levels {
  summary: Summary;
  tags: string[];
  start: Point | null;
  shapes: Shapes;
  clearance: Shapes;
}

export interface Watched {
  points: Point[];
  agents: { name: string; start: Point; middle: Point; activity: string; reason: string }[];
  reach: Shapes;
}

export interface Survey {
  /** Lengths of ground. */
  reachable: number;
  trapped: number;
  unreachable: number;
  path: {
    status: 'complete' | 'partial' | 'none';
    reason: string;
    words: string;
    length: number;
    cost: number;
    links: Record<string, number>;
  } | null;
}

export interface Miss {
  from: Point;
  to: Point;
  needs: number;
  has: number;
}
