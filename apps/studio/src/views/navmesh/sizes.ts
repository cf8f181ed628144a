/** Named agent sizes, which settings hold as `agent` values: `ogre:radius=0.8,height=2.6`. */

import type { Setting } from '../../settings/settings';

/** By the setting that a size's number stands in for. */
export const sizeKeys: Record<string, string | undefined> = {
  agent_height: 'height',
  agent_radius: 'radius',
  max_step: 'step',
  max_slope: 'slope',
};

export interface Size {
  name: string;
  /** By key. One that is left out is the common setting's. */
  numbers: Map<string, string>;
}

function parsed(text: string): Size {
  const [name = '', ...rest] = text.split(':');
  const pairs = rest.join(':').split(',');
  const numbers = pairs.flatMap((pair): [string, string][] => {
    const [key = '', value = ''] = pair.split('=').map((part) => part.trim());
    return key === '' ? [] : [[sizeKeys[key.toLowerCase().replaceAll('-', '_')] ?? key.toLowerCase(), value]];
  });
  return { name: name.trim(), numbers: new Map(numbers) };
}

function spelled({ name, numbers }: Size) {
  return numbers.size > 0 ? `${name}:${[...numbers].map((pair) => pair.join('=')).join()}` : name;
}

/** A later one replaces an earlier one of its name. */
export function sizesIn(settings: readonly Setting[]): Size[] {
  const all = settings.filter(({ name }) => name === 'agent').map(({ value }) => parsed(value));
  return [...new Map(all.map((size) => [size.name, size])).values()];
}

export function withSizes(settings: readonly Setting[], sizes: readonly Size[]): Setting[] {
  const stays = ({ name, value }: Setting) =>
    name !== 'agent' && (name !== 'size' || sizes.some((size) => size.name === value));
  return [...settings.filter(stays), ...sizes.map((size) => ({ name: 'agent', value: spelled(size) }))];
}

/** The settings that bake one size by itself, as the stages need. */
export function alone(settings: readonly Setting[], name: string): Setting[] {
  const size = sizesIn(settings).find((one) => one.name === name);
  const own = Object.entries(sizeKeys).flatMap(([setting, key = '']) => {
    const value = size?.numbers.get(key);
    return value === undefined ? [] : [{ name: setting, value }];
  });
  return [...withSizes(settings, []).filter((common) => !own.some((one) => one.name === common.name)), ...own];
}
