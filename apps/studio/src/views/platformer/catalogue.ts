/** The settings of a 2D level, as the panel shows them. */

import type { Reach } from '../../ui/fields';
import type { Summary } from './replies';

export interface Entry {
  name: string;
  label: string;
  tip: string;
  /** `u` stands for the level's unit of length. With it, `control` counts in tiles. */
  unit?: string;
  control: Reach | 'switch';
  /** The key by which an agent of a scene may have a value of its own. */
  own?: string;
  /** Its value in a bake where it is not given. */
  usual(summary: Summary): number | boolean | string;
}

function movement(name: string, label: string, unit: string, control: Entry['control'], tip: string): Entry {
  return { name, own: name, label, unit, control, tip, usual: (summary) => summary.movement[name] ?? 'inf' };
}

export const bodyEntries: Entry[] = [
  {
    name: 'agent_height',
    own: 'height',
    label: 'Height',
    unit: 'u',
    control: { min: 0.25, max: 4, step: 1 / 16 },
    tip: 'Ground with less room over it is hatched, and is not used.',
    usual: ({ agent }) => agent.height,
  },
  {
    name: 'agent_width',
    own: 'width',
    label: 'Width',
    unit: 'u',
    control: { min: 0, max: 3, step: 1 / 16 },
    tip: 'It keeps half of this from walls.',
    usual: ({ agent }) => agent.width,
  },
  {
    name: 'max_slope',
    own: 'max_slope',
    label: 'Max slope',
    unit: '°',
    control: { min: 0, max: 180, step: 5 },
    tip: 'The steepest ground that it walks. 90 adds walls, and 180 ceilings.',
    usual: ({ agent }) => agent.max_slope,
  },
];

export const jumpHeight = movement(
  'jump_height',
  'Jump height',
  'u',
  { min: 0, max: 8, step: 1 / 16 },
  'How high a full jump takes its feet. At 0 it only falls and drops.',
);

export const movementEntries: Entry[] = [
  movement('speed', 'Speed', 'u/s', { min: 0.5, max: 16, step: 0.25 }, 'How fast it runs, and so how far it jumps.'),
  jumpHeight,
  movement('gravity', 'Gravity', 'u/s²', { min: 5, max: 150, step: 1.25 }, 'More makes a jump quicker and shorter.'),
  movement('air_jumps', 'Air jumps', '', { min: 0, max: 4, step: 1 }, 'How often it can jump again before it lands.'),
];

const acceleration = { min: 5, max: 200, step: 5 };

export const generateJumps = movement(
  'auto_links',
  'Generate jumps',
  '',
  'switch',
  'Without this it has only the links that are drawn.',
);

export const fineMovementEntries: Entry[] = [
  generateJumps,
  movement('drop_through', 'Drop through', '', 'switch', 'Whether it can drop through one-way platforms.'),
  movement(
    'ground_acceleration',
    'Ground acceleration',
    'u/s²',
    acceleration,
    'For speeding up and braking. inf is at once.',
  ),
  movement(
    'air_acceleration',
    'Air acceleration',
    'u/s²',
    acceleration,
    'How well it steers in the air. inf is at once.',
  ),
  movement('max_fall_speed', 'Max fall speed', 'u/s', { min: 2, max: 60, step: 1 }, 'inf is no limit.'),
  movement(
    'jump_cut',
    'Jump cut',
    '',
    { min: 0, max: 1, step: 0.05 },
    'The share of its upward speed that it keeps when jump is let go. 1 is a fixed jump.',
  ),
  movement('climb_speed', 'Climb speed', 'u/s', { min: 0.5, max: 10, step: 0.25 }, 'On a ladder.'),
  movement('tick_rate', 'Tick rate', 'Hz', { min: 10, max: 240, step: 10 }, 'Your game’s physics ticks a second.'),
  {
    ...movement(
      'jump_margin',
      'Jump margin',
      'u',
      { min: 0, max: 0.5, step: 1 / 64 },
      'The room that a flight leaves round the body.',
    ),
    usual: ({ agent }) => agent.height / 20,
  },
  {
    ...movement(
      'max_drop',
      'Max drop',
      'u',
      { min: 0, max: 40, step: 0.5 },
      'How far below its start a flight may end.',
    ),
    usual: ({ agent }) => agent.height * 24,
  },
];

export const bakeEntries: Entry[] = [
  {
    name: 'cell_size',
    label: 'Cell size',
    unit: 'u',
    control: { min: 1 / 16, max: 1, step: 1 / 16 },
    tip: 'Clearance is recorded once for each such length of ground.',
    usual: ({ cell_size }) => cell_size,
  },
  {
    name: 'min_clearance',
    label: 'Min clearance',
    unit: 'u',
    control: { min: 0, max: 3, step: 1 / 8 },
    tip: 'Ground with less room over it is left out for every agent.',
    usual: () => 0,
  },
  {
    name: 'max_clearance',
    label: 'Max clearance',
    unit: 'u',
    control: { min: 1, max: 16, step: 0.5 },
    tip: 'The most room that a cell records, and so the tallest agent.',
    usual: ({ max_clearance }) => max_clearance,
  },
  {
    name: 'simplification',
    label: 'Simplification',
    unit: 'u',
    control: { min: 0, max: 0.5, step: 1 / 64 },
    tip: 'How far an outline may move. Cracks this narrow are bridged.',
    usual: ({ tile_size }) => tile_size / 64,
  },
  {
    name: 'min_segment_length',
    label: 'Min segment length',
    unit: 'u',
    control: { min: 0, max: 2, step: 1 / 16 },
    tip: 'Shorter ground is left out.',
    usual: () => 0,
  },
];

export const roles = [
  { value: 'solid', label: 'Solid' },
  { value: 'one_way', label: 'One-way' },
  { value: 'ladder', label: 'Ladder' },
  { value: 'tag', label: 'Tag' },
  { value: 'ignore', label: 'Ignore' },
];

/** What may help, by the library's name for the reason. */
export const remedies: Record<string, string | undefined> = {
  no_link: 'Change its movement, or place a link or a platform.',
  link_disabled: 'Switch that link on.',
  too_low: 'Make the agent shorter or narrower.',
  forbidden_tag: 'Give the tag a cost, or move its marker.',
  too_steep: 'Raise the max slope.',
  goal_off_floor: 'Move the goal to ground that the agent may stand on.',
  start_off_floor: 'Move the start to ground that the agent may stand on.',
};
