import type { Color } from '../../render/shapes';
import { type Item, sameItem, type Spot } from './design';
import type { Editor } from './editor';

export const goalColor: Color = [255, 200, 87, 255];
export const startColor: Color = [255, 255, 255, 255];
export const itemColors: Record<Item['list'], Color> = {
  links: [110, 190, 255, 255],
  markers: [240, 110, 210, 255],
  levels: [225, 225, 170, 255],
};

/** A point of the scene that can be dragged or typed. */
export interface Handle {
  /** Tells it from its item's others. */
  title: string;
  item: Item | null;
  spot: Spot;
  /** It belongs on the ground, and rides that. */
  grounded: boolean;
  /** It is applied while it is dragged, and not only when it is dropped. */
  live?: boolean;
  color: Color;
  move(to: Spot): void;
}

function plus([x = 0, y = 0]: readonly number[], [right = 0, down = 0]: readonly number[], times = 1): Spot {
  return [Number((x + times * right).toFixed(3)), Number((y + times * down).toFixed(3))];
}

function agentHandles(editor: Editor, start: Spot | undefined): Handle[] {
  const goals = editor.agent.value?.goals ?? [];
  const handles = goals.flatMap(({ to }, index): Handle[] => {
    const spot = editor.spotOf(to);
    const move = (place: Spot) =>
      editor.editAgent(({ goals }) => Object.assign(goals?.[index] ?? {}, { to: place }), 'goal');
    const title = goals.length > 1 ? `Goal ${index + 1}` : 'Goal';
    return spot ? [{ title, item: null, spot, grounded: true, live: true, color: goalColor, move }] : [];
  });
  const position = editor.agent.value?.position;
  const spot = Array.isArray(position) ? position : start;
  const move = (to: Spot) => editor.editAgent((agent) => (agent.position = to));
  return spot ? [...handles, { title: 'Start', item: null, spot, grounded: true, color: startColor, move }] : handles;
}

function linkHandles(editor: Editor): Handle[] {
  return (editor.scene.value.links ?? []).flatMap(({ points }, index) =>
    points.map((spot, point) => ({
      title: `Point ${point + 1}`,
      item: { list: 'links', index },
      spot,
      grounded: true,
      color: itemColors.links,
      move: (to) => editor.editScene(({ links }) => links?.[index]?.points.splice(point, 1, to)),
    })),
  );
}

function markerHandles(editor: Editor): Handle[] {
  return (editor.scene.value.markers ?? []).flatMap(({ position = [0, 0], size, angle }, index) => {
    const item: Item = { list: 'markers', index };
    const common = { item, grounded: false, color: itemColors.markers };
    const change = (keys: object) => editor.editScene(({ markers }) => Object.assign(markers?.[index] ?? {}, keys));
    const middle: Handle = { ...common, title: 'Middle', spot: position, move: (to) => change({ position: to }) };
    if (!size || angle || !sameItem(item, editor.chosenItem.value)) return [middle];
    const resize = (to: Spot) =>
      change({ size: plus(to, position, -1).map((half) => Math.max(2 * Math.abs(half), editor.tile.value / 4)) });
    return [middle, { ...common, title: 'Corner', spot: plus(position, size, 0.5), move: resize }];
  });
}

function platformHandles(editor: Editor): Handle[] {
  return editor.scene.value.levels.flatMap(({ position = [0, 0], route }, index) => {
    if (index === 0) return [];
    const common = { item: { list: 'levels', index } as const, grounded: false, color: itemColors.levels };
    const moveWithRoute = (to: Spot) =>
      editor.editScene(({ levels }) => {
        Object.assign(levels[index] ?? {}, { position: to });
        for (const stop of levels[index]?.route?.stops ?? [])
          stop.position &&= plus(stop.position, plus(to, position, -1));
      });
    const stops = (route?.stops ?? []).flatMap((stop, number): Handle[] => {
      const move = (to: Spot) =>
        editor.editScene(({ levels }) => Object.assign(levels[index]?.route?.stops[number] ?? {}, { position: to }));
      return stop.position ? [{ ...common, title: `Stop ${number + 1}`, spot: plus(stop.position, []), move }] : [];
    });
    return [{ ...common, title: 'Position', spot: plus(position, []), move: moveWithRoute }, ...stops];
  });
}

/** Of two at one place, the earlier is grabbed. `start` is where the chosen agent started, if it is at a spawn. */
export function handlesOf(editor: Editor, start: Spot | undefined) {
  return [...agentHandles(editor, start), ...linkHandles(editor), ...markerHandles(editor), ...platformHandles(editor)];
}
