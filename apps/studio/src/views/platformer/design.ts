/** What the user edits: a 2D scene, and its first level's settings. docs/scenes.md gives the keys. */

import type { Setting } from '../../settings/settings';

/** In the level file's own coordinates. */
export type Spot = [x: number, y: number];

export interface LevelEntry {
  [key: string]: unknown;
  file: string;
  name?: string;
  position?: number[];
  angle?: number;
  scale?: number;
  route?: { stops: { position?: number[] }[]; speed?: number; wait?: number };
}

export interface AgentEntry {
  [key: string]: unknown;
  name?: string;
  position?: Spot | string;
  goals?: { to: Spot | string; wait?: number }[];
  costs?: Record<string, number | string>;
}

export interface LinkEntry {
  [key: string]: unknown;
  name?: string;
  points: Spot[];
  kind?: string;
  tags?: string[];
}

export interface MarkerEntry {
  [key: string]: unknown;
  name?: string;
  tags: string[];
  position?: Spot;
  size?: Spot;
  polygon?: Spot[];
  angle?: number;
}

export interface Scene {
  [key: string]: unknown;
  levels: LevelEntry[];
  /** Missing for a bare level until the user changes its agent, which meanwhile starts where the bridge suggests. */
  agents?: AgentEntry[];
  links?: LinkEntry[];
  markers?: MarkerEntry[];
}

export interface Design {
  scene: Scene;
  settings: Setting[];
}

/** Something placed in the scene. A level after the first counts as a platform. */
export interface Item {
  list: 'links' | 'markers' | 'levels';
  index: number;
}

export const sameItem = (a: Item | null, b: Item | null) => a !== null && a.list === b?.list && a.index === b.index;

export function itemsOf(scene: Scene): (Item & { title: string; note: string })[] {
  return [
    ...(scene.links ?? []).map(({ name, points, kind }, index) => ({
      list: 'links' as const,
      index,
      title: name ?? `${points.length > 2 ? 'Cluster' : 'Link'} ${index + 1}`,
      note: kind ?? 'jump',
    })),
    ...(scene.markers ?? []).map(({ name, tags }, index) => ({
      list: 'markers' as const,
      index,
      title: name ?? `Marker ${index + 1}`,
      note: tags.join(', '),
    })),
    ...scene.levels.slice(1).map(({ name, route }, index) => ({
      list: 'levels' as const,
      index: index + 1,
      title: name ?? `Platform ${index + 1}`,
      note: route ? 'moving' : 'still',
    })),
  ];
}

export const agentName = (entry: AgentEntry, index: number) => entry.name ?? `agent ${index + 1}`;

export function placedTags(scene: Scene) {
  return [...(scene.markers ?? []), ...(scene.links ?? [])].flatMap(({ tags }) => tags ?? []);
}

/** A cost or a block for a tag that nothing has is an error. */
export function forgetTags(scene: Scene, lost: readonly string[]) {
  for (const { costs } of scene.agents ?? []) for (const tag of lost) Reflect.deleteProperty(costs ?? {}, tag);
  if (Array.isArray(scene.blocked)) scene.blocked = scene.blocked.filter((tag: string) => !lost.includes(tag));
}

/** One that has at most one goal, and sets out at once. It can be given another without a restart. */
export function hasPlainErrand({ goals = [], chase, wander }: AgentEntry) {
  return chase === undefined && wander === undefined && goals.length <= 1 && goals[0]?.wait === undefined;
}

// A platform is a level of one box. The file's name says all that is in it.

export const platformFile = ([width, height]: Spot) => `platform-${width}x${height}.json`;

export function platformSize(file: string): Spot | null {
  const [, width, height] = /^platform-(\d+(?:\.\d+)?)x(\d+(?:\.\d+)?)\.json$/.exec(file) ?? [];
  return width && height ? [Number(width), Number(height)] : null;
}

/** Its origin is the middle of its top, and it is half a tile thick. */
export function platformText([width, height]: Spot) {
  const box = `[[${-width / 2}, ${-height}], [${width / 2}, 0]]`;
  return `{"version": 1, "tile_size": ${2 * height}, "solids": [{"box": ${box}}]}\n`;
}
