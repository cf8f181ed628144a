/** The keys of a steering profile, as the panel shows them. */

import type { Reach } from '../../ui/fields';

export interface Entry {
  key: string;
  label: string;
  tip: string;
  /** `m` stands for the scene's unit of length. With it, `control` counts in metres or tiles. */
  unit?: string;
  control: Reach | 'switch' | 'text' | string[];
  /** Shown for a key that is not given. Typing it, or nothing, takes the key out. */
  absent?: string;
  /** It is under "More". */
  fine?: boolean;
}

const mappings = ['constant', 'linear', 'inverse_linear', 'squared', 'inverse_squared', 'root', 'inverse_root'];
const distance = { min: 0, max: 20, step: 0.25 };
const share = { min: 0, max: 1, step: 0.05 };
const seconds = { min: 0.05, max: 5, step: 0.05 };

export const ruleTitles: Record<string, string | undefined> = {
  planar_avoid: 'Planar avoid',
  avoid_collisions: 'Avoid collisions',
};

export const behaviourKinds = [
  'avoid',
  'seek',
  'flee',
  'pursue',
  'evade',
  'planar_avoid',
  'adjust',
  'avoid_collisions',
  'follow',
  'arrive',
  'align',
  'orbit',
  'wander',
];
export const processorKinds = ['retention', 'stabilization', 'smoothing'];

/** A behaviour or a processor shows those that it has, in this order. */
export const ruleEntries: Entry[] = [
  {
    key: 'plane_bend',
    label: 'Plane bend',
    unit: '°',
    control: { min: 0, max: 90, step: 1 },
    tip: 'Tilts the best way toward the percept. At 0 it passes at a right angle, and at 90 it heads straight for it.',
  },
  {
    key: 'use_velocity',
    label: 'Use velocity',
    control: 'switch',
    tip: 'Favours the side of the plane that the agent already moves along.',
  },
  {
    key: 'use_orientation',
    label: 'Use orientation',
    control: 'switch',
    fine: true,
    tip: 'With Use velocity, favours the way that it faces instead.',
  },
  {
    key: 'angle',
    label: 'Angle',
    unit: '°',
    control: { min: 0, max: 180, step: 5 },
    tip: 'To either side of each percept.',
  },
  { key: 'max_prediction', label: 'Max prediction', unit: 's', control: seconds, tip: 'How far it looks ahead.' },
  {
    key: 'slow_radius',
    label: 'Slow radius',
    unit: 'm',
    control: distance,
    tip: 'It slows down within this of its target.',
  },
  {
    key: 'stop_radius',
    label: 'Stop radius',
    unit: 'm',
    control: { min: 0, max: 4, step: 0.05 },
    fine: true,
    tip: 'It stands within this of its target.',
  },
  {
    key: 'radius',
    label: 'Orbit radius',
    unit: 'm',
    control: { ...distance, min: 0.25 },
    tip: 'Of its circle round the target.',
  },
  {
    key: 'spread',
    label: 'Spread',
    unit: '°',
    control: { min: 0, max: 89, step: 1 },
    tip: 'How far it strays at most.',
  },
  { key: 'period', label: 'Period', unit: 's', control: seconds, tip: 'Between changes of mind.' },
  {
    key: 'range',
    label: 'Range',
    unit: 'm',
    control: distance,
    tip: 'From the agent’s middle to a percept’s surface.',
  },
  {
    key: 'weight',
    label: 'Weight',
    unit: 's',
    control: seconds,
    tip: 'The score is this over the time to a collision.',
  },
  {
    key: 'horizon',
    label: 'Horizon',
    unit: 's',
    control: { min: 0.25, max: 10, step: 0.25 },
    fine: true,
    tip: 'A later collision scores nothing.',
  },
  {
    key: 'margin',
    label: 'Margin',
    control: { min: 0, max: 2, step: 0.05 },
    fine: true,
    tip: 'The room that it likes to keep, as a share of the two radii.',
  },
  {
    key: 'keep_right',
    label: 'Keep right',
    control: { min: -1, max: 1, step: 0.1 },
    fine: true,
    tip: 'How much it prefers to pass on the right.',
  },
  {
    key: 'braking_time',
    label: 'Braking time',
    unit: 's',
    control: seconds,
    fine: true,
    tip: 'In this it may at most close a gap.',
  },
  { key: 'memory', label: 'Memory', unit: 's', control: seconds, tip: 'A value fades over this time.' },
  { key: 'strength', label: 'Strength', control: share, tip: 'How much it favours the way that the agent faces.' },
  { key: 'amount', label: 'Amount', control: share, tip: 'How far each value moves toward its neighbours’ mean.' },
  { key: 'outer', label: 'Outer radius', unit: 'm', control: distance, tip: 'Nothing further counts.' },
  {
    key: 'multiplier',
    label: 'Multiplier',
    control: { min: 0, max: 3, step: 0.05 },
    tip: 'Of each score. At 0 it adds nothing.',
  },
  { key: 'inner', label: 'Inner radius', unit: 'm', control: distance, fine: true, tip: 'Nothing nearer counts.' },
  {
    key: 'sensitivity_offset',
    label: 'Sensitivity offset',
    unit: '°',
    control: { min: -90, max: 180, step: 5 },
    fine: true,
    tip: 'Widens or narrows the window in which each receptor scores.',
  },
  {
    key: 'group',
    label: 'Group',
    control: 'text',
    fine: true,
    tip: 'The percepts that it reacts to: obstacles, walls, agents or your own.',
  },
  {
    key: 'most',
    label: 'Most percepts',
    control: { min: 1, max: 64, step: 1 },
    fine: true,
    tip: 'Only so many of the nearest count.',
  },
  {
    key: 'objective',
    label: 'Objective',
    control: ['interest', 'danger'],
    fine: true,
    tip: 'The row of the context map that it works on.',
  },
  {
    key: 'radius_mapping',
    label: 'Radius mapping',
    control: mappings,
    fine: true,
    tip: 'From the way between the two radii to the strength.',
  },
  {
    key: 'value_mapping',
    label: 'Value mapping',
    control: mappings,
    fine: true,
    tip: 'From a receptor’s angle to its score.',
  },
  {
    key: 'combine',
    label: 'Combine',
    control: ['maximum', 'minimum', 'sum', 'difference', 'product', 'quotient'],
    fine: true,
    tip: 'How a score joins the value so far.',
  },
];

export const dangerLimit: Entry = {
  key: 'at_most',
  label: 'Danger limit',
  control: share,
  absent: 'none',
  tip: 'A receptor with more danger than this is ruled out.',
};

export const decisionEntries: Entry[] = [
  {
    key: 'interpolate',
    label: 'Interpolate',
    control: 'switch',
    tip: 'Refines the direction between neighbouring receptors.',
  },
  {
    key: 'loyalty',
    label: 'Loyalty',
    control: share,
    absent: 'auto',
    tip: 'Of the peaks within this share of the best, it takes the nearest to its last decision.',
  },
  {
    key: 'frame',
    label: 'Sensor turns with',
    control: ['agent', 'world', 'target'],
    tip: 'What the receptors keep their directions to.',
  },
];

export const sensitivity: Entry = {
  key: 'sensitivity',
  label: 'Sensitivity',
  unit: '°',
  control: { min: 5, max: 180, step: 5 },
  tip: 'So far off a wanted direction, a receptor’s score runs out.',
};

export const controllerEntries: Entry[] = [
  {
    key: 'kind',
    label: 'Controller',
    control: ['direct', 'force', 'none'],
    tip: 'Direct takes the decided velocity at once. Force keeps to the limits below.',
  },
  {
    key: 'max_acceleration',
    label: 'Max acceleration',
    unit: 'm/s²',
    control: { min: 1, max: 100, step: 1 },
    tip: 'For the force controller.',
  },
  {
    key: 'response',
    label: 'Response',
    unit: 's',
    control: share,
    tip: 'It eases toward the decided velocity in this time.',
  },
  {
    key: 'max_turn_rate',
    label: 'Max turn rate',
    unit: '°/s',
    control: { min: 15, max: 720, step: 15 },
    absent: 'any',
    tip: 'With a limit it drives only the way that it faces.',
  },
];
