import { type Signal, signal } from '@preact/signals';
import { legendOf } from '../../edit/sketch';
import { ignoreFault } from '../../engine/engine';
import type { Frame, SceneInfo } from '../../play/player';
import type { ScreenPoint } from '../../render/labels';
import { boxRound, type LegendEntry } from '../../render/shapes';
import { Viewport } from '../../render/viewport';
import type { Workspace } from '../../shell/view';
import type { Effects } from '../../ui/effects';
import type { Editor } from './editor';
import type { Flight } from './flight';
import type { Flyer, Insight } from './replies';

/** Metres by which a navmesh may lie under its level. */
const floorTolerance = 0.2;
const clickPixels = 40;
const followShare = 0.25;
/** In widths of the context map. */
const followDistance = 4;

/** The viewport: the scene, and over it what the chosen flyer makes of it. */
export class Picture {
  readonly viewport: Viewport;
  readonly insight = signal<Insight | null>(null);
  readonly legend = signal<LegendEntry[]>([]);
  readonly follows = signal(false);
  /** The width of the context map, in the flyer's radii. */
  readonly radii: Signal<number>;
  private readonly level;
  private readonly ground;
  private readonly moving;
  private readonly map;

  constructor(
    workspace: Workspace,
    private readonly editor: Editor,
    private readonly flight: Flight,
    effects: Effects,
  ) {
    this.viewport = new Viewport(flight.flat ? 2 : 3);
    this.radii = workspace.remember('radii', 12);
    this.level = this.viewport.layer({ level: true });
    this.ground = this.viewport.layer();
    this.ground.lift(floorTolerance);
    this.moving = this.viewport.layer();
    this.map = this.viewport.layer({ onTop: true, unlit: true });
    effects.on(
      () => flight.player.info.value?.scenery,
      (scenery) => scenery && this.showScenery(scenery),
    );
    effects.on(
      () => [flight.player.frame.value, editor.chosen.value, this.radii.value] as const,
      ([frame]) => void this.show(frame).catch(ignoreFault),
    );
    this.viewport.tool = {
      click: (at) => void this.choose(at).catch(ignoreFault),
      keyDown: (event) => this.press(event.key),
    };
  }

  toggleFollowing() {
    const insight = this.insight.value;
    this.follows.value = !this.follows.value;
    if (!this.follows.value) this.viewport.frameAll();
    else if (insight) this.viewport.rig.frame(boxRound(insight.position, insight.size), false);
  }

  private async show(frame: Frame | null) {
    if (!frame) return;
    const request = { name: this.editor.chosen.value, radii: this.radii.value };
    const insight = await this.flight.engine.call<Insight | null>('steering.inspect', request);
    this.moving.set(frame.shapes);
    this.map.set(insight?.shapes);
    this.insight.value = insight;
    // Entries stay once they have come, so that the legend does not flicker as percepts pass.
    const known = this.legend.value;
    const fresh = legendOf(frame.shapes, insight?.shapes).filter(({ text }) => !known.some((one) => one.text === text));
    if (fresh.length > 0) this.legend.value = [...known, ...fresh];
    if (insight && this.follows.value)
      this.viewport.rig.follow(insight.position, followShare, followDistance * insight.size);
  }

  private showScenery({ level, shapes, bounds }: SceneInfo['scenery']) {
    this.level.set(level);
    this.ground.set(shapes);
    if (bounds) this.viewport.setHome(bounds);
  }

  private async choose(at: ScreenPoint) {
    let nearest = clickPixels;
    let chosen = this.editor.chosen.value;
    for (const { name, position } of await this.flight.engine.call<Flyer[]>('steering.flyers')) {
      const drawn = this.viewport.toScreen(position);
      const apart = drawn ? Math.hypot(drawn.x - at.x, drawn.y - at.y) : Infinity;
      if (apart < nearest) [nearest, chosen] = [apart, name];
    }
    this.editor.chosen.value = chosen;
  }

  private press(key: string) {
    const { editor, flight } = this;
    const { player } = flight;
    if (key === ' ') player.paused.value = !player.paused.value;
    else if (key === '.') {
      player.paused.value = true;
      void player.step(1);
    } else if (key === '[' || key === ']') {
      const names = editor.groups.value.flatMap((group) => group.names);
      editor.chosen.value =
        names.at((names.indexOf(editor.chosen.value) + (key === ']' ? 1 : -1)) % names.length) ?? '';
    } else return false;
    return true;
  }
}
