/** What the bridge's `navmesh.` methods give. */

import type { Box, Point, Shapes } from '../../render/shapes';
import type { Setting } from '../../settings/settings';

export interface SettingsTable {
  numbers: Record<string, { unit: string; min: number; max: number; help: string } | undefined>;
  presets: Record<string, Record<string, number | string | boolean | undefined> | undefined>;
  stages: string[];
}

export interface Advice {
  kind: string;
  message: string;
  place: Point | null;
}

export interface LevelObject {
  name: string;
  /** The setting that gives its role. */
  role: string;
  tag: string;
  triangles: number;
  box: Box | null;
  still_end: number;
  moving_end: number;
}

export interface LevelContent {
  objects: LevelObject[];
  still: Shapes;
  moving: Shapes;
}

export interface LevelReply {
  key: string;
  advice: Advice[];
  /** Null if the page has it already. */
  content: LevelContent | null;
}

export type Budget = 'ok' | 'caution' | 'critical';

/** The JSON of `wend bake --json`. */
export interface Statistics {
  regions: number;
  portals: number;
  nav_block_bytes: number;
  console_bytes: number | null;
  islands: number;
  jumps: number;
  drops: number;
  area: number;
  budget: { regions: Budget; nav_block_bytes: Budget };
  warnings: string[];
  seconds?: number;
  advice?: Advice[];
  settings: { agent_height: number; agent_radius: number; max_plane_error: number };
  markers: { kind: string }[];
  plane_error: { max: number; over_limit: number[]; per_region: number[] };
}

export interface SizedNavmesh {
  /** Empty if the navmesh is for every agent. */
  size: string;
  statistics: Statistics;
  start: Point;
  shapes: Shapes;
}

export interface NavmeshReply {
  bytes: ArrayBuffer;
  sizes: SizedNavmesh[];
}

export interface Region {
  index: number;
  plane_error: number;
  over_limit: boolean;
  area: number;
  corners: number;
  portals: number;
  island: number;
  centre: Point;
  shapes: Shapes;
}

export interface Path {
  status: 'complete' | 'partial' | 'none';
  reason: string;
  length: number;
  links: string[];
  shapes: Shapes;
}

export type Fit =
  | { fits: false; reason: string }
  | { fits: true; bytes: number; budget: number; given_up: string[]; changes: Setting[] };
