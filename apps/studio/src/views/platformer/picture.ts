import { computed, signal } from '@preact/signals';
import { legendOf, Sketch } from '../../edit/sketch';
import { ignoreFault } from '../../engine/engine';
import type { Frame } from '../../play/player';
import { remembered } from '../../project/storage';
import type { ScreenPoint } from '../../render/labels';
import type { Color, LegendEntry, Point } from '../../render/shapes';
import { Viewport } from '../../render/viewport';
import type { Effects } from '../../ui/effects';
import { type MarkerEntry, sameItem, type Spot } from './design';
import type { Editor } from './editor';
import { type Handle, handlesOf, itemColors } from './handles';
import type { Watched } from './replies';
import type { Stage } from './stage';
import type { ToolName, Tools } from './tools';

export const toolOrder: ToolName[] = ['goal', 'link', 'cluster', 'marker', 'platform'];
const missColor: Color = [255, 120, 170, 255];
const agentPixels = 16;

const keyOf = (handle: Handle) => `${handle.item?.list ?? ''} ${handle.item?.index ?? ''} ${handle.title}`;

/** The viewport: what it draws, and what the pointer does in it. */
export class Picture {
  readonly viewport = new Viewport(2);
  readonly reachShown = signal(true);
  readonly clearanceShown = remembered('clearance', false);
  readonly legend = computed(() => {
    const levels = this.editor.levels.value;
    const still = legendOf(levels?.shapes, this.clearanceShown.value ? levels?.clearance : null);
    const moving = (JSON.parse(this.movingLegend.value) as LegendEntry[]).filter(
      ({ text }) => !still.some((one) => one.text === text),
    );
    return [...still, ...moving];
  });
  readonly agents = signal<Watched['agents']>([]);
  readonly handles = computed(() =>
    handlesOf(this.editor, this.start.value ? (JSON.parse(this.start.value) as Spot) : undefined),
  );

  /** As text, so that a frame which leaves it as it was changes nothing. */
  private readonly start = computed(() => {
    const start = this.agents.value.find(({ name }) => name === this.editor.agentName.value)?.start;
    return start && JSON.stringify(this.editor.toSpot(start));
  });
  private readonly movingLegend = signal('[]');
  /** Where the grounded handles' spots lie now. */
  private readonly carried = signal(new Map<string, Point | undefined>());
  private readonly dragged = signal<{ key: string; at: Point } | null>(null);
  private readonly scenery = this.viewport.layer();
  private readonly clearance = this.viewport.layer();
  private readonly reach = this.viewport.layer();
  private readonly moving = this.viewport.layer();
  private readonly gizmos = this.viewport.layer({ onTop: true });

  constructor(
    private readonly editor: Editor,
    private readonly stage: Stage,
    private readonly tools: Tools,
    effects: Effects,
  ) {
    effects.add(() => this.scenery.set(editor.levels.value?.shapes));
    effects.on(
      () => stage.player.info.value?.scenery.bounds ?? editor.levels.value?.shapes.bounds,
      (bounds) => bounds && this.viewport.setHome(bounds),
    );
    effects.add(() => this.clearance.set(this.clearanceShown.value ? editor.levels.value?.clearance : null));
    effects.add(() => this.reach.show(this.reachShown.value));
    effects.add(() => this.gizmos.set(this.sketch().shapes()));
    effects.on(
      () => stage.player.frame.value,
      (frame) => void this.show(frame).catch(ignoreFault),
    );
    this.viewport.tool = {
      click: (at, shift) => this.click(at, shift),
      grab: (at) => this.grab(at),
      keyDown: (event) => this.press(event.key),
    };
  }

  private async show(frame: Frame | null) {
    if (!frame) return;
    const { editor } = this;
    const spots = this.handles.value.filter(({ grounded }) => grounded).map(({ spot }) => spot);
    const points = spots.map((spot) => editor.toWorld(spot));
    const watched = await editor.engine.call<Watched>('platformer.watch', { points });
    this.moving.set(frame.shapes);
    this.reach.set(watched.reach);
    this.agents.value = watched.agents;
    this.carried.value = new Map(spots.map((spot, index) => [spot.join(), watched.points[index]]));
    this.movingLegend.value = JSON.stringify(legendOf(frame.shapes, this.reachShown.value ? watched.reach : null));
  }

  private placeOf(handle: Handle) {
    if (this.dragged.value?.key === keyOf(handle)) return this.dragged.value.at;
    return (handle.grounded ? this.carried.value.get(handle.spot.join()) : null) ?? this.editor.toWorld(handle.spot);
  }

  private handleAt(at: ScreenPoint) {
    return this.handles.value.find((handle) => this.viewport.isNear(this.placeOf(handle), at));
  }

  private click(at: ScreenPoint, shift: boolean) {
    const { editor, tools, viewport } = this;
    const point = viewport.toWorld(at);
    const choosing = tools.current.value === 'goal' && !shift;
    const handle = choosing ? this.handleAt(at) : undefined;
    const agent = choosing && this.agents.value.find(({ middle }) => viewport.isNear(middle, at, agentPixels));
    const index = agent ? editor.agentNames.value.indexOf(agent.name) : -1;
    if (handle?.item) editor.chosenItem.value = handle.item;
    else if (index >= 0 && index !== editor.agentIndex.value) editor.chosenAgent.value = index;
    else if (point) void tools.click(point, shift);
  }

  private grab(from: ScreenPoint) {
    const { editor, stage } = this;
    const handle = this.tools.current.value === 'goal' ? this.handleAt(from) : undefined;
    if (!handle) return null;
    const apply = async (at: Point) =>
      handle.move(handle.grounded ? await stage.groundAt(at) : editor.toSpot(at, editor.tile.value / 4));
    return {
      move: (to: ScreenPoint) => {
        const at = this.viewport.toWorld(to);
        if (!at) return;
        if (handle.item && !sameItem(handle.item, editor.chosenItem.value)) editor.chosenItem.value = handle.item;
        this.dragged.value = { key: keyOf(handle), at };
        if (handle.live) void apply(at);
      },
      drop: () => {
        const at = this.dragged.value?.at;
        if (at) void apply(at).then(() => (this.dragged.value = null));
      },
    };
  }

  private press(key: string) {
    const { editor, stage, tools } = this;
    const tool = toolOrder[Number(key) - 1];
    const item = editor.chosenItem.value;
    if (tool) tools.choose(tool);
    else if (key === 'Escape') {
      tools.choose('goal');
      editor.chosenItem.value = null;
    } else if (key === ' ') stage.player.paused.value = !stage.player.paused.value;
    else if (item && (key === 'Delete' || key === 'Backspace')) editor.remove(item);
    else return false;
    return true;
  }

  private outline({ size, polygon, angle = 0 }: MarkerEntry, [middle, corner]: Point[]): Point[] {
    if (!middle) return [];
    const [x, y] = corner
      ? [corner[0] - middle[0], corner[1] - middle[1]]
      : [(size?.[0] ?? 0) / 2, (size?.[1] ?? 0) / 2];
    const rectangle: Point[] = [
      [-x, -y, 0],
      [x, -y, 0],
      [x, y, 0],
      [-x, y, 0],
    ];
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const corners = polygon?.map((spot) => this.editor.toWorld(spot)) ?? rectangle;
    return corners.map(([u, v]) => [middle[0] + u * cos - v * sin, middle[1] + u * sin + v * cos, 0]);
  }

  private sketch() {
    const { editor } = this;
    const sketch = new Sketch();
    const handles = this.handles.value;
    for (const item of editor.items.value) {
      const own = handles.filter((handle) => sameItem(handle.item, item));
      const places = own.map((handle) => this.placeOf(handle));
      const marker = item.list === 'markers' ? editor.scene.value.markers?.[item.index] : undefined;
      const way = marker ? this.outline(marker, places) : places;
      const isDragged = own.some((handle) => keyOf(handle) === this.dragged.value?.key);
      way.forEach((to, index) => {
        const from = marker || index > 0 ? way.at(index - 1) : undefined;
        if (from && marker) sketch.line(from, to, itemColors.markers, 1);
        else if (from && (isDragged || item.list === 'levels')) sketch.dashes(from, to, itemColors[item.list], 1);
      });
      if (places[0] && sameItem(item, editor.chosenItem.value))
        sketch.label(places[0], item.title, itemColors[item.list]);
    }
    for (const handle of handles.toReversed()) {
      const prominent = !handle.item || sameItem(handle.item, editor.chosenItem.value);
      sketch.grip(this.placeOf(handle), handle.color, prominent ? 9 : 6);
      if (!handle.item) sketch.label(this.placeOf(handle), handle.title, handle.color, true);
    }
    const [first, miss] = [this.tools.firstPoint.value, this.stage.miss.value];
    if (first) sketch.grip(editor.toWorld(first), itemColors.links, 9);
    if (miss) {
      sketch.dashes(miss.from, miss.to, missColor, 3);
      sketch.label(miss.to, 'Nearest miss', missColor);
    }
    return sketch;
  }
}
