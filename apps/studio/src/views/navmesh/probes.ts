import { batch, type Signal, signal } from '@preact/signals';
import { coalesced } from '../../engine/jobs';
import type { Point, Shapes } from '../../render/shapes';
import type { Effects } from '../../ui/effects';
import type { Bakes } from './bakes';
import type { Path, Region } from './replies';

export interface PathRequest {
  from: Point | null;
  to: Point | null;
  method: 'shortest' | 'fast';
}

/** The questions that the user asks of a bake: a region, an object and a path. They follow each new bake. */
export class Probes {
  readonly region = signal<Region | null>(null);
  readonly objectIndex = signal<number | null>(null);
  readonly objectShapes = signal<Shapes | null>(null);
  readonly path = signal<Path | null>(null);

  constructor(
    private readonly bakes: Bakes,
    readonly request: Signal<PathRequest>,
    effects: Effects,
  ) {
    // Another bake numbers its regions differently.
    effects.on(
      () => bakes.built.value,
      () => (this.region.value = null),
    );
    effects.on(
      () => [bakes.built.value, request.value],
      coalesced(() => this.findPath()),
    );
    effects.on(
      () => [bakes.level.value, this.objectIndex.value],
      coalesced(() => this.drawObject()),
    );
  }

  async chooseRegion(which: { index: number } | { at: Point }) {
    const built = this.bakes.built.value;
    if (!built) return null;
    const region = await this.bakes.engine.insist<Region | null>('navmesh.region', { ...built.floor, ...which });
    if (built !== this.bakes.built.value) return null;
    this.chooseObject(null);
    return (this.region.value = region);
  }

  chooseObject(index: number | null) {
    batch(() => {
      this.region.value = null;
      this.objectIndex.value = index;
    });
  }

  changePath(change: Partial<PathRequest>) {
    this.request.value = { ...this.request.value, ...change };
  }

  private async findPath() {
    const built = this.bakes.built.value;
    const request = this.request.value;
    const asked = built && request.from && request.to;
    this.path.value = asked
      ? await this.bakes.engine.insist<Path>('navmesh.path', { ...built.floor, ...request }).catch(() => null)
      : null;
  }

  private async drawObject() {
    const index = this.objectIndex.value;
    this.objectShapes.value = null;
    if (index === null) return;
    this.objectShapes.value = await this.bakes.engine.insist<Shapes>('navmesh.object', {
      ...this.bakes.levelArguments(),
      index,
    });
  }
}
