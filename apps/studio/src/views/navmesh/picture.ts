import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { legendOf } from '../../edit/sketch';
import { ignoreFault } from '../../engine/engine';
import { remembered } from '../../project/storage';
import type { ScreenPoint } from '../../render/labels';
import { type Box, boxRound, type Color, type LegendEntry, pins, type Point, rounded } from '../../render/shapes';
import { type Tool, Viewport } from '../../render/viewport';
import type { Effects } from '../../ui/effects';
import type { Mode, Session } from './session';
import { WalkKeys } from './walk_keys';

/** Metres, beyond the floor bound, by which regions show over the floor. */
const clearLift = 0.02;
/** In agent heights. */
const followDistance = 14;
const leastFlightReach = 2;
const followMilliseconds = 150;
const pinColor: Color = [255, 255, 255, 255];

/** Keeps the viewport showing the session, and turns clicks and keys in it into edits. */
export class Picture {
  readonly viewport = new Viewport(3);
  /** The height above which all is hidden. */
  readonly cut = signal<number | null>(null);
  readonly levelShown = signal(true);
  readonly seeThrough = remembered('see through', true);
  readonly labelsShown = remembered('labels', true);
  readonly bounds: ReadonlySignal<Box | null>;
  readonly legend: ReadonlySignal<LegendEntry[]>;

  private readonly still = this.viewport.layer({ level: true });
  private readonly moving = this.viewport.layer({ level: true });
  private readonly floor = this.viewport.layer();
  private readonly chosen = this.viewport.layer({ unlit: true, onTop: true });
  private readonly actors = this.viewport.layer();
  private readonly path = this.viewport.layer({ onTop: true });
  private readonly marks = this.viewport.layer({ onTop: true });
  private readonly keys = new WalkKeys(this.viewport.element);
  private home: Box | null = null;
  private followed = 0;

  constructor(
    private readonly session: Session,
    effects: Effects,
  ) {
    const { bakes, probes, trial, mode } = session;
    const scenery = computed(() => trial.player.info.value?.scenery);
    const floorShapes = computed(() => {
      const built = bakes.built.value;
      // A scene draws only its first agent size.
      const sceneDraws = session.isScene || built?.size === built?.sizes[0]?.size;
      if (scenery.value) return sceneDraws ? scenery.value.shapes : built?.shapes;
      return bakes.stageShapes.value ?? built?.shapes;
    });
    const stillShapes = computed(() => scenery.value?.level ?? bakes.level.value?.still);
    this.bounds = computed(() => stillShapes.value?.bounds ?? bakes.built.value?.shapes.bounds ?? null);
    const legendText = computed(() => {
      const shown = [
        floorShapes.value,
        trial.player.frame.value?.shapes,
        this.shownPath()?.shapes,
        trial.insight.value,
      ];
      return JSON.stringify(legendOf(...shown));
    });
    this.legend = computed(() => JSON.parse(legendText.value) as LegendEntry[]);

    effects.add(() => this.still.set(stillShapes.value));
    effects.add(() => this.moving.set(scenery.value ? null : bakes.level.value?.moving));
    effects.add(() => this.floor.set(floorShapes.value));
    effects.add(() =>
      this.chosen.set(mode.value === 'inspect' ? (probes.region.value?.shapes ?? probes.objectShapes.value) : null),
    );
    effects.add(() => this.actors.set(trial.player.frame.value?.shapes));
    effects.add(() => this.path.set(this.shownPath()?.shapes ?? trial.insight.value));
    effects.add(() => this.marks.set(this.pinnedPoints()));
    effects.add(() => {
      const lift = (bakes.built.value?.statistics.plane_error.max ?? 0) + clearLift;
      this.floor.lift(Math.min(lift, this.agentHeight / 2));
      this.actors.lift(Math.min(lift, this.agentHeight / 2) + clearLift);
    });
    effects.add(() => {
      for (const layer of [this.still, this.moving]) layer.show(this.levelShown.value);
      this.floor.seeThrough(this.seeThrough.value && !scenery.value);
      this.actors.seeThrough(this.seeThrough.value);
      this.viewport.showLabels(this.labelsShown.value);
      this.viewport.setCut(this.cut.value);
    });
    effects.on(
      () => this.bounds.value,
      (bounds) => bounds && this.rehome(bounds),
    );
    effects.on(
      () => mode.value,
      (chosen) => {
        this.viewport.tool = this.toolFor(chosen);
        this.viewport.element.classList.toggle('follows', chosen === 'walk');
      },
    );
    effects.on(
      () => trial.walker.value,
      (walker) => walker && this.follow(walker.position),
    );
    trial.input = () => this.keys.take(this.viewport.rig.ahead());
  }

  /** With some of its surroundings. */
  flyTo(box: Box) {
    const reach = Math.max(
      leastFlightReach * this.agentHeight,
      ...box.max.map((max, axis) => 0.8 * (max - (box.min[axis] ?? 0))),
    );
    this.viewport.flyTo(boxRound(box.max.map((max, axis) => (max + (box.min[axis] ?? 0)) / 2) as Point, reach));
    if (this.cut.value !== null && this.cut.value < box.max[1]) this.cut.value = box.max[1] + this.agentHeight / 2;
  }

  async flyToRegion(index: number) {
    this.session.mode.value = 'inspect';
    const region = await this.session.probes.chooseRegion({ index }).catch(ignoreFault);
    if (region?.shapes.bounds) this.flyTo(region.shapes.bounds);
  }

  private get agentHeight() {
    return this.session.bakes.built.value?.statistics.settings.agent_height ?? 2;
  }

  private follow([x, y, z]: Point) {
    const share = 1 - Math.exp((this.followed - performance.now()) / followMilliseconds);
    this.followed = performance.now();
    this.viewport.rig.follow([x, y + this.agentHeight / 2, z], Math.min(share, 0.5), followDistance * this.agentHeight);
  }

  /** The camera stays where it is, unless the level has become another size, as a new scale makes it. */
  private rehome(bounds: Box) {
    const span = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    const last = this.home;
    const moved = !last || span(last.min, bounds.min) + span(last.max, bounds.max) > span(last.min, last.max) / 2;
    this.home = bounds;
    this.viewport.setHome(bounds, moved);
    if (moved) this.cut.value = null;
  }

  private shownPath() {
    return this.session.mode.value === 'path' ? this.session.probes.path.value : null;
  }

  /** Points that were clicked, and that the library's shapes do not show. */
  private pinnedPoints() {
    const { mode, probes, trial } = this.session;
    if (mode.value === 'crowd') return pins({ Crowd: trial.crowdStart.value }, pinColor);
    if (mode.value !== 'path') return null;
    const { from, to } = probes.request.value;
    const status = probes.path.value?.status ?? 'none';
    return pins({ From: status === 'none' ? from : null, Goal: status === 'complete' ? null : to }, pinColor);
  }

  /** The navmesh wins over a wall in front of it, since it shows through. */
  private floorAt(at: ScreenPoint) {
    const hit = this.viewport.pick(at, [this.floor]) ?? this.viewport.pick(at, [this.still, this.moving]);
    return hit && rounded(hit.point);
  }

  private toolFor(mode: Mode): Tool {
    const { probes, trial } = this.session;
    const onFloor = (act: (point: Point) => void) => (at: ScreenPoint) => {
      const point = this.floorAt(at);
      if (point) act(point);
    };
    switch (mode) {
      case 'inspect':
        return { click: (at, shift) => this.inspect(at, shift) };
      case 'walk':
        return { click: onFloor((point) => (trial.start.value = point)), keyDown: (event) => this.keys.press(event) };
      case 'crowd':
        return {
          click: (at, shift) =>
            onFloor((point) => (shift ? void trial.watch(point).catch(ignoreFault) : trial.placeCrowd(point)))(at),
        };
      case 'path':
        return {
          click: (at, shift) => {
            const end = shift || !probes.request.value.from ? 'from' : 'to';
            onFloor((point) => probes.changePath({ [end]: point }))(at);
          },
          grab: (at) => {
            const end = (['to', 'from'] as const).find((name) => {
              const point = probes.request.value[name];
              return point && this.viewport.isNear(point, at);
            });
            return end ? { move: onFloor((point) => probes.changePath({ [end]: point })) } : null;
          },
        };
    }
  }

  /** A region, or with Shift or where there is none, an object. */
  private inspect(at: ScreenPoint, shift: boolean) {
    const { probes, bakes } = this.session;
    const onFloor = shift ? null : this.viewport.pick(at, [this.floor]);
    const onLevel = this.viewport.pick(at, [this.still, this.moving]);
    const hidden = onFloor && onLevel && onLevel.point[1] - onFloor.point[1] > this.agentHeight / 4;
    if (onFloor && !hidden) {
      probes.chooseRegion({ at: onFloor.point }).catch(ignoreFault);
      return;
    }
    const end = onLevel?.layer === this.moving ? 'moving_end' : 'still_end';
    probes.chooseObject(
      onLevel && (bakes.level.value?.objects.findIndex((object) => onLevel.triangle < object[end]) ?? null),
    );
  }
}
