/** How the inspector lays the settings out. Units, limits and most tips come from the library's own table. */

import type { Option } from '../../ui/buttons';
import type { Reach } from '../../ui/fields';

export interface Entry {
  name: string;
  label: string;
  /** Follows the library's own words, if it has any. */
  tip?: string;
  /** For a setting that no preset has. */
  fallback?: string;
  unit?: string;
  control: Reach | Option<string>[] | 'switch' | 'text';
}

export const presets: Option<string>[] = [
  { value: 'indoor', label: 'Indoor', tip: 'Clean regions for architecture' },
  { value: 'terrain', label: 'Terrain', tip: 'Smaller regions that follow natural ground' },
  { value: 'multi-level', label: 'Multi-Level', tip: 'Keeps overlapping floors apart' },
  { value: 'compact', label: 'Compact', tip: 'Rougher outlines, for fewer bytes' },
];

export const agentEntries: Entry[] = [
  { name: 'agent_height', label: 'Height', control: { min: 0.5, max: 4, step: 0.05 } },
  {
    name: 'agent_radius',
    label: 'Radius',
    tip: 'A wider agent loses narrow doorways.',
    control: { min: 0, max: 1.5, step: 0.05 },
  },
  {
    name: 'max_step',
    label: 'Max step',
    tip: 'Stairs with higher risers are cut off.',
    control: { min: 0, max: 1.2, step: 0.05 },
  },
  { name: 'max_slope', label: 'Max slope', control: { min: 0, max: 85, step: 1 } },
];

export const gridEntries: Entry[] = [
  {
    name: 'cell_size',
    label: 'Cell size',
    tip: 'Smaller gives truer edges, and takes longer.',
    control: { min: 0.02, max: 0.5, step: 0.01 },
  },
  { name: 'cell_height', label: 'Cell height', control: { min: 0.005, max: 0.25, step: 0.005 } },
];

export const advancedEntries: Entry[] = [
  {
    name: 'partition',
    label: 'Partition',
    tip: 'How floor is divided. Watershed meets at doorways, monotone sweeps row by row, and layer keeps stacked floors apart.',
    control: [
      { value: 'watershed', label: 'Watershed' },
      { value: 'monotone', label: 'Monotone' },
      { value: 'layer', label: 'Layer' },
    ],
  },
  {
    name: 'max_plane_error',
    label: 'Max plane error',
    tip: 'Raise it for fewer regions.',
    control: { min: 0.01, max: 1, step: 0.01 },
  },
  {
    name: 'refine',
    label: 'Split regions over the limit',
    tip: 'Off: a region over the max plane error is only flagged, in red.',
    control: 'switch',
  },
  {
    name: 'min_region_area',
    label: 'Min region area',
    tip: 'Raise it to lose table tops and slivers.',
    control: { min: 1, max: 10000 },
  },
  { name: 'merge_region_area', label: 'Merge region area', control: { min: 1, max: 10000 } },
  {
    name: 'max_simplify_error',
    label: 'Max simplify error',
    tip: 'Raise it for fewer corners.',
    control: { min: 0, max: 8, step: 0.1 },
  },
  { name: 'max_edge_length', label: 'Max edge length', control: { min: 0, max: 40, step: 1 } },
  { name: 'detail_sample_distance', label: 'Detail sample distance', control: { min: 0, max: 32, step: 1 } },
  { name: 'detail_max_error', label: 'Detail max error', control: { min: 0, max: 0.25, step: 0.005 } },
  { name: 'gte_scale', label: 'GTE scale', control: { min: 10, max: 1000 } },
  {
    name: 'reachable_only',
    label: 'Reachable floor only',
    tip: 'Leaves out the islands that no spawn leads to.',
    fallback: 'false',
    control: 'switch',
  },
  {
    name: 'bounds',
    label: 'Bounds',
    tip: 'Bakes only this box, in metres: X0,Y0,Z0,X1,Y1,Z1, or X0,Z0,X1,Z1 for any height.',
    fallback: '',
    control: 'text',
  },
];

export const linksSwitch: Entry = {
  name: 'auto_links',
  label: 'Generate jumps and drops',
  tip: 'Finds the jumps and drops that the agent can make from its edges, where they save time.',
  fallback: 'false',
  control: 'switch',
};

export const linkEntries: Entry[] = [
  {
    name: 'speed',
    label: 'Speed',
    unit: 'm/s',
    tip: 'How fast the agent moves through the air.',
    control: { min: 0.5, max: 12, step: 0.5 },
  },
  {
    name: 'jump_height',
    label: 'Jump height',
    unit: 'm',
    tip: 'At 0 there are only drops.',
    control: { min: 0, max: 5, step: 0.1 },
  },
  {
    name: 'gravity',
    label: 'Gravity',
    unit: 'm/s²',
    tip: 'More gravity makes a jump shorter.',
    control: { min: 2, max: 50, step: 1 },
  },
  {
    name: 'max_drop',
    label: 'Max drop',
    unit: 'm',
    tip: 'How far under its start a jump or a drop may land.',
    control: { min: 0, max: 20, step: 0.5 },
  },
];

export const importEntries: Entry[] = [
  {
    name: 'up',
    label: 'Up axis',
    tip: 'The axis that points up in the file.',
    fallback: 'y',
    control: [
      { value: 'y', label: 'Y' },
      { value: 'z', label: 'Z' },
    ],
  },
  {
    name: 'scale',
    label: 'Scale',
    unit: 'm',
    tip: 'The length of one of the file’s units: 0.01 for centimetres.',
    fallback: '1',
    control: { min: 0.001, max: 100 },
  },
  {
    name: 'left_handed',
    label: 'Left-handed',
    tip: 'The file is in left-handed space, as Unity’s is.',
    fallback: 'false',
    control: 'switch',
  },
];

/** Each value is the setting that gives the role. */
export const roles: Option<string>[] = [
  { value: 'no_collision', label: 'Baked' },
  { value: 'static', label: 'Static collider' },
  { value: 'dynamic', label: 'Dynamic collider' },
  { value: 'ignore', label: 'Ignored' },
  { value: 'trigger', label: 'Trigger' },
  { value: 'room', label: 'Room' },
  { value: 'platform', label: 'Platform' },
  { value: 'walk_off', label: 'Walk-off zone' },
  { value: 'tag_volume', label: 'Tag volume' },
  { value: 'spawn', label: 'Spawn' },
];

export const stageTips: Record<string, string | undefined> = {
  voxelize: 'The level, cut into strips on the grid',
  walkable: 'Floor that passes slope, step and headroom, less the radius',
  partition: 'That floor, divided into patches',
  regions: 'The patches’ outlines, cut into convex regions',
  detail: 'Each region’s heights, as triangles',
  planes: 'A plane fitted to each region',
  portals: 'Where neighbours join',
  refine: 'Regions split and merged until the floor bound holds',
};
