import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { coalesced } from '../../engine/jobs';
import { Player } from '../../play/player';
import { baseName, folderOf, stemOf } from '../../project/project';
import { type Point, rounded, type Shapes } from '../../render/shapes';
import { InlineSettings, type SceneDocument, type SceneEntry, sceneFile } from '../../settings/scene_file';
import type { Workspace } from '../../shell/view';
import type { Effects } from '../../ui/effects';
import type { Bakes, Built } from './bakes';

/** Of a crowd's area, in agent radii for the root of its count. That leaves room for walls to take half of it. */
const crowdSpread = 4.5;
const storeyMetres = 2;
/** The keyboard takes over a scene's own player. */
const byKeyboard = { input: undefined, goals: undefined, patrol: undefined };

export interface Crowd {
  count: number;
  from: Point;
  to: Point;
  /** The agent size that was shown when it was dropped in. */
  size?: string;
}

export interface Walker {
  position: Point;
  /** The name of what it could use. */
  usable: string | null;
}

export interface WalkInput {
  wish: [number, number];
  sprint: boolean;
  jump: boolean;
  interact: boolean;
}

function crowdEntry({ count, from, to, size }: Crowd, name: string, built: Built): SceneEntry {
  const own = built.sizes.find((one) => one.size === size);
  const radius = (own ?? built.sizes[0] ?? built).statistics.settings.agent_radius;
  const side = Math.ceil(crowdSpread * Math.max(radius, 0.1) * Math.sqrt(count));
  const area = [side, storeyMetres, side];
  return {
    name,
    count,
    size: own?.size || undefined,
    position: from,
    area,
    goals: [
      { to, area },
      { to: from, area },
    ],
    patrol: true,
  };
}

/** Walking the level and sending crowds across it. Both are played as a scene file. */
export class Trial {
  readonly player: Player;
  readonly file: string;
  readonly crowds: Signal<Crowd[]>;
  readonly crowdSize: Signal<number>;
  /** Where the next crowd starts, between the two clicks that place it. */
  readonly crowdStart = signal<Point | null>(null);
  /** Null for the level's spawn. */
  readonly start: Signal<Point | null>;
  readonly walker = signal<Walker | null>(null);
  /** The name of the crowd's agent whose context map is drawn. */
  readonly watched = signal<string | null>(null);
  readonly insight = signal<Shapes | null>(null);
  /** Takes the keys that are held, and uses up the presses. */
  input: (() => WalkInput) | null = null;

  private readonly text: ReadonlySignal<string | null>;
  private readonly restartWanted = signal(false);

  constructor(
    workspace: Workspace,
    private readonly bakes: Bakes,
    private readonly opened: SceneDocument | null,
    private readonly mode: ReadonlySignal<string>,
    effects: Effects,
  ) {
    const { main } = workspace.project;
    this.player = new Player(bakes.engine);
    this.player.beforeFrame = () => this.drive();
    this.file = opened ? main : `${folderOf(main)}${stemOf(main)}.scene.json`;
    this.crowds = workspace.remember<Crowd[]>('crowds', []);
    this.crowdSize = workspace.remember('crowd size', 30);
    this.start = workspace.remember<Point | null>('start', null);
    this.text = computed(() => bakes.built.value && sceneFile(this.document(bakes.built.value, byKeyboard)));

    const playing = computed(() => mode.value === 'walk' || mode.value === 'crowd');
    effects.on(
      () => [playing.value, this.text.value, bakes.built.value],
      () => {
        if (playing.value && this.text.value !== null) this.restart();
        else this.player.stop();
      },
    );
    effects.on(
      () => [this.player.frame.value, this.watched.value],
      coalesced(() => this.drawWatched()),
    );
    // It waits its turn, since it must not cut a bake short.
    effects.on(
      () => this.restartWanted.value && bakes.jobs.busy.value === null,
      (due) => {
        if (!due) return;
        this.restartWanted.value = false;
        if (playing.value) this.load();
      },
    );
  }

  restart() {
    this.restartWanted.value = true;
  }

  /** Unlike the scene that is played, it leaves a player its own input and goals. */
  savedText() {
    const built = this.bakes.built.value;
    return built && sceneFile(this.document(built, {}));
  }

  /** The first click places a crowd, and the second gives its goal. */
  placeCrowd(at: Point) {
    const from = this.crowdStart.value;
    this.crowdStart.value = from ? null : at;
    if (!from) return;
    this.crowds.value = [
      ...this.crowds.value,
      { count: this.crowdSize.value, from, to: at, size: this.bakes.size.value },
    ];
  }

  /** The agent that stands there, or nobody. */
  async watch(at: Point) {
    this.watched.value = await this.bakes.engine.call<string | null>('navmesh.agent', { at });
  }

  private async drawWatched() {
    const name = this.player.frame.value && this.watched.value;
    this.insight.value = name ? await this.bakes.engine.call<Shapes | null>('navmesh.insight', { name }) : null;
  }

  private load() {
    if (this.text.value === null) return;
    this.bakes.engine.write(this.file, this.text.value);
    this.bakes.jobs.run('Starting the scene', (listeners) => this.player.load(this.file, listeners));
  }

  private async drive() {
    const walking = this.mode.value === 'walk' && this.input;
    this.walker.value = walking ? await this.bakes.engine.call<Walker | null>('navmesh.drive', walking()) : null;
  }

  private document(built: Built, control: SceneEntry): SceneDocument {
    const base: SceneDocument = this.opened ?? {
      version: 1,
      seconds: 30,
      levels: [{ file: baseName(this.bakes.source.file) }],
    };
    const settings = built.settings.length > 0 ? new InlineSettings(built.settings) : undefined;
    const agents = [...(base.agents ?? [])];
    const taken = new Set(agents.map((agent) => agent.name));
    let number = 0;
    for (const crowd of this.crowds.value) {
      while (taken.has(`crowd ${++number}`));
      agents.push(crowdEntry(crowd, `crowd ${number}`, built));
    }
    return {
      ...base,
      levels: base.levels?.map((level, index) => (index === 0 ? { ...level, settings } : level)),
      agents: this.mode.value === 'walk' ? this.withWalker(agents, built, control) : agents,
    };
  }

  private withWalker(agents: SceneEntry[], built: Built, control: SceneEntry) {
    const own = agents.find((agent) => agent.player === true);
    const hasSpawn = built.statistics.markers.some((marker) => marker.kind === 'spawn');
    const position = this.start.value ?? own?.position ?? (hasSpawn ? undefined : rounded(built.start));
    const walker = { player: true, size: own ? undefined : built.size || undefined, ...own, position, ...control };
    return own ? agents.map((agent) => (agent === own ? walker : agent)) : [walker, ...agents];
  }
}
