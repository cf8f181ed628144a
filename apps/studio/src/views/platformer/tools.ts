import { signal } from '@preact/signals';
import type { Point } from '../../render/shapes';
import { type Item, platformFile, type Scene, type Spot } from './design';
import type { Editor } from './editor';
import type { Stage } from './stage';

export type ToolName = 'goal' | 'link' | 'cluster' | 'marker' | 'platform';

/** What a click places. */
export class Tools {
  readonly current = signal<ToolName>('goal');
  /** The first point of a link that has no second yet. */
  readonly firstPoint = signal<Spot | null>(null);
  /** The index of the cluster that further clicks add to. */
  readonly openCluster = signal<number | null>(null);

  constructor(
    private readonly editor: Editor,
    private readonly stage: Stage,
  ) {}

  choose(tool: ToolName) {
    this.current.value = tool;
    this.firstPoint.value = this.openCluster.value = null;
  }

  async click(at: Point, shift: boolean) {
    const { editor } = this;
    const tool = this.current.value;
    if (tool === 'marker') this.addMarker(await this.stage.groundAt(at));
    else if (tool === 'platform') this.addPlatform(editor.toSpot(at, editor.tile.value / 4));
    else if (tool !== 'goal') this.addLinkPoint(await this.stage.groundAt(at), tool === 'cluster');
    else if (!shift) this.setGoal(await this.stage.groundAt(at));
    else {
      const start = await this.stage.groundAt(at);
      editor.editAgent((agent) => (agent.position = start));
    }
  }

  setGoal(to: Spot) {
    this.editor.editAgent((agent) => {
      for (const key of ['chase', 'wander', 'patrol']) Reflect.deleteProperty(agent, key);
      agent.goals = [{ to }];
    });
  }

  private add(list: Item['list'], push: (scene: Scene) => number) {
    let index = 0;
    this.editor.editScene((scene) => (index = push(scene) - 1));
    this.editor.chosenItem.value = { list, index };
    this.choose('goal');
    return index;
  }

  private addLinkPoint(point: Spot, isCluster: boolean) {
    const [first, open] = [this.firstPoint.value, this.openCluster.value];
    if (open !== null && this.editor.scene.value.links?.[open]) {
      this.editor.editScene(({ links }) => links?.[open]?.points.push(point));
    } else if (!first) {
      this.firstPoint.value = point;
    } else {
      const link = { points: [first, point], kind: isCluster ? 'teleport' : 'jump' };
      const index = this.add('links', (scene) => (scene.links ??= []).push(link));
      if (!isCluster) return;
      this.choose('cluster');
      this.openCluster.value = index;
    }
  }

  private addMarker(position: Spot) {
    const tile = this.editor.tile.value;
    this.add('markers', (scene) => (scene.markers ??= []).push({ tags: ['hazard'], position, size: [2 * tile, tile] }));
  }

  private addPlatform([x, y]: Spot) {
    const tile = this.editor.tile.value;
    const route = { stops: [{ position: [x + 4 * tile, y] }], speed: 2 * tile, wait: 1 };
    this.add('levels', ({ levels }) =>
      levels.push({ file: platformFile([3 * tile, tile / 2]), position: [x, y], route }),
    );
  }
}
