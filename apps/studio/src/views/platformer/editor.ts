import { computed, type Signal, signal } from '@preact/signals';
import { History } from '../../edit/history';
import { setKey, typedNumber } from '../../edit/keys';
import type { Engine } from '../../engine/engine';
import { baseName, folderOf, stemOf } from '../../project/project';
import type { Point } from '../../render/shapes';
import { InlineSettings, type ReadScene, readScene, sceneFile } from '../../settings/scene_file';
import { type Setting, valueOf, withValue } from '../../settings/settings';
import type { Workspace } from '../../shell/view';
import type { Entry } from './catalogue';
import {
  type AgentEntry,
  agentName,
  type Design,
  forgetTags,
  type Item,
  itemsOf,
  placedTags,
  platformSize,
  platformText,
  type Scene,
  type Spot,
} from './design';
import type { Levels } from './replies';

/** The panel has one field where the command line has two spellings. */
function tidied(settings: Setting[]) {
  return settings.map(({ name, value }) => {
    if (name === 'agent_radius') return { name: 'agent_width', value: String(2 * Number(value)) };
    if (!name.startsWith('no_')) return { name, value };
    return { name: name.slice('no_'.length), value: String(value.toLowerCase() !== 'true') };
  });
}

async function readSource({ engine, main, project }: Workspace): Promise<ReadScene> {
  if (main.kind === 'scene') {
    const read = await readScene(engine, main.name);
    if (!read.levels[0]?.file)
      throw new Error(`${main.name}: it names no level; give "levels": [{"file": "level.tmx"}]`);
    await engine.call('scene.load', { file: main.name }); // From here on, its keys are known to be sound.
    return read;
  }
  const file = project.settings;
  const settings = file === null ? [] : await engine.call<Setting[]>('files.read_settings', { file, dimensions: 2 });
  return { document: { version: 1, levels: [{ file: baseName(main.name) }] }, levels: [{ file: main.name, settings }] };
}

/** Its halves are kept apart, so that other settings leave what was placed. */
function rememberedDesign(workspace: Workspace, original: Design) {
  const scene = workspace.remember('scene', original.scene);
  const settings = workspace.rememberSettings('settings', original.settings);
  const design = signal<Design>({ scene: scene.value, settings: settings.value });
  design.subscribe((edited) => {
    scene.value = edited.scene;
    settings.value = edited.settings;
  });
  return design;
}

/** The design, with what is chosen in it and the files that it stands for. */
export class Editor {
  readonly engine: Engine;
  readonly history: History<Design>;
  readonly isScene: boolean;
  /** The scene's file and its first level's, by their names in the project. */
  readonly file: string;
  readonly levelFile: string;
  readonly levels = signal<Levels | null>(null);
  readonly chosenItem = signal<Item | null>(null);
  readonly chosenAgent: Signal<number>;

  readonly settings = computed(() => this.history.present.value.settings);
  readonly scene = computed(() => this.withAgent(this.history.present.value.scene));
  readonly agentIndex = computed(() =>
    this.scene.value.agents?.[this.chosenAgent.value] ? this.chosenAgent.value : 0,
  );
  readonly agent = computed(() => this.scene.value.agents?.[this.agentIndex.value]);
  readonly agentNames = computed(() => this.scene.value.agents?.map(agentName) ?? []);
  readonly agentName = computed(() => this.agentNames.value[this.agentIndex.value] ?? '');
  readonly items = computed(() => itemsOf(this.scene.value));
  readonly tags = computed(() => [...new Set([...(this.levels.value?.tags ?? []), ...placedTags(this.scene.value)])]);
  readonly tile = computed(() => this.levels.value?.summary.tile_size ?? 16);
  /** The chosen agent's last. */
  readonly goal = computed(() => this.spotOf(this.agent.value?.goals?.at(-1)?.to));
  readonly text = computed(() => this.textOf(this.scene.value));

  private readonly firstSettings: Setting[];

  private constructor(
    private readonly workspace: Workspace,
    private readonly source: ReadScene,
  ) {
    const { engine, main } = workspace;
    this.engine = engine;
    this.isScene = main.kind === 'scene';
    this.file = this.isScene ? main.name : `${folderOf(main.name)}${stemOf(main.name)}.scene.json`;
    this.levelFile = source.levels[0]?.file ?? main.name;
    this.firstSettings = tidied(source.levels[0]?.settings ?? []);
    const original = { scene: source.document as Scene, settings: this.firstSettings };
    this.history = new History(rememberedDesign(workspace, original), original);
    this.chosenAgent = workspace.remember('agent', 0);
  }

  static async open(workspace: Workspace) {
    return new Editor(workspace, await readSource(workspace));
  }

  toWorld([x = 0, y = 0]: readonly number[]): Point {
    return [x, this.levels.value?.summary.y_down ? 0 - y : y, 0];
  }

  /** Rounded to a multiple of `grid`, or else to a thousandth. */
  toSpot(point: Point, grid?: number): Spot {
    const round = (value: number) => Number((grid ? Math.round(value / grid) * grid : value).toFixed(3)) + 0;
    const [x, y] = this.toWorld(point);
    return [round(x), round(y)];
  }

  /** A spawn's name stands for its place. */
  spotOf(given: Spot | string | undefined) {
    if (typeof given !== 'string') return given;
    return this.levels.value?.summary.spawns.find(({ name }) => name === given)?.position;
  }

  editScene(change: (scene: Scene) => void, gesture?: string) {
    this.history.edit(({ scene }) => {
      const before = placedTags(scene);
      change(scene);
      const kept = [...placedTags(scene), ...(this.levels.value?.tags ?? [])];
      forgetTags(
        scene,
        before.filter((tag) => !kept.includes(tag)),
      );
    }, gesture);
  }

  editAgent(change: (agent: AgentEntry) => void, gesture?: string) {
    this.editScene((scene) => {
      scene.agents = this.withAgent(scene).agents;
      const agent = scene.agents?.[this.agentIndex.value];
      if (agent) change(agent);
    }, gesture);
  }

  editSettings(change: (settings: Setting[]) => Setting[], gesture?: string) {
    this.history.edit((design) => (design.settings = change(design.settings)), gesture);
  }

  remove({ list, index }: Item) {
    this.chosenItem.value = null;
    this.editScene((scene) => scene[list]?.splice(index, 1));
  }

  /** The chosen agent's own value, which beats the level's. */
  ownValue({ own }: Entry) {
    const value = own === undefined ? undefined : (this.agent.value?.[own] as number | boolean | string | undefined);
    return value === undefined ? undefined : String(value);
  }

  givenValue(entry: Entry) {
    return this.ownValue(entry) ?? valueOf(this.settings.value, entry.name);
  }

  /** It goes where the value in force comes from. Null takes that out. */
  setValue(entry: Entry, value: string | null) {
    const { own, name, control } = entry;
    if (own === undefined || this.ownValue(entry) === undefined) {
      this.editSettings((settings) => withValue(settings, name, value), name);
      return;
    }
    const typed = control === 'switch' ? value === 'true' : typedNumber(value ?? '');
    this.editAgent((agent) => setKey(agent, own, value === null ? undefined : typed), name);
  }

  /** The levels of the platforms that were placed here, which must be saved beside the scene. */
  platformFiles() {
    const files = new Map<string, string>();
    for (const { file } of this.scene.value.levels) {
      const size = platformSize(file);
      if (size && !this.workspace.project.files.has(folderOf(this.file) + file)) files.set(file, platformText(size));
    }
    return files;
  }

  levelRequests() {
    return this.scene.value.levels.map((entry, index) => {
      const isIt = (given: Record<string, unknown>) =>
        given.file === entry.file && JSON.stringify(given.settings) === JSON.stringify(entry.settings);
      const known = this.source.levels[this.source.document.levels?.findIndex(isIt) ?? -1];
      const settings = index === 0 ? this.settings.value : (known?.settings ?? []);
      const { position = [0, 0], angle = 0, scale = 1, route } = entry;
      const file = known?.file ?? folderOf(this.file) + entry.file;
      return { file, settings, position, angle, scale, moves: route !== undefined };
    });
  }

  /** Hands the engine the scene as it would be saved. */
  write() {
    for (const [name, text] of this.platformFiles()) this.engine.write(folderOf(this.file) + name, text);
    this.engine.write(this.file, this.text.value);
  }

  textOf(scene: Scene) {
    const settings = this.settings.value;
    const [first, ...others] = scene.levels;
    const keepsItsFile =
      typeof first?.settings === 'string' && JSON.stringify(settings) === JSON.stringify(this.firstSettings);
    const inline = settings.length > 0 ? new InlineSettings(settings) : undefined;
    const listed = <T>(list?: T[]) => (list?.length ? list : undefined);
    return sceneFile({
      ...scene,
      levels: [keepsItsFile ? first : { ...first, settings: inline }, ...others],
      links: listed(scene.links),
      markers: listed(scene.markers),
    });
  }

  private withAgent(scene: Scene): Scene {
    const start = this.levels.value?.start;
    if (scene.agents?.length || !start) return scene;
    return { ...scene, agents: [{ name: 'agent', position: this.toSpot(start) }] };
  }
}
