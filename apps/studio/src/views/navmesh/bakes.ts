import { batch, computed, type Signal, signal } from '@preact/signals';
import type { Engine, Listeners } from '../../engine/engine';
import { Jobs } from '../../engine/jobs';
import { remembered } from '../../project/storage';
import type { Shapes } from '../../render/shapes';
import { type Setting, valueOf, withValue } from '../../settings/settings';
import type { Advice, Fit, LevelContent, LevelReply, NavmeshReply, SettingsTable, SizedNavmesh } from './replies';
import { alone, sizesIn } from './sizes';

const bakedFile = '/tmp/baked.wend';

interface Baked extends NavmeshReply {
  settings: Setting[];
  file: { navmesh: string; revision: number };
}

/** A bake, with the agent size that is shown. */
export interface Built extends Baked, SizedNavmesh {
  /** Names it to the bridge. */
  floor: Baked['file'] & { size: string };
}

export interface Source {
  file: string;
  /** It is a navmesh already, and has no settings. */
  baked: boolean;
  /** Those that it was opened with. */
  settings: Setting[];
}

export interface BudgetRequest {
  bytes: string;
  format: string;
  ceiling: string;
}

export const sameSettings = (a: Setting[], b: Setting[]) => JSON.stringify(a) === JSON.stringify(b);

/** A level, its settings, and what they bake to. */
export class Bakes {
  readonly jobs: Jobs;
  readonly level = signal<LevelContent | null>(null);
  readonly earlyAdvice = signal<Advice[]>([]);
  readonly built = computed((): Built | null => {
    const baked = this.baked.value;
    const shown = baked?.sizes.find(({ size }) => size === this.size.value) ?? baked?.sizes[0];
    return baked && shown ? { ...baked, ...shown, floor: { ...baked.file, size: shown.size } } : null;
  });
  /** Of the agent sizes. Empty if there is only the one agent. */
  readonly sizeNames = computed(() =>
    this.source.baked
      ? (this.baked.value?.sizes.map(({ size }) => size).filter(Boolean) ?? [])
      : sizesIn(this.settings.value).map(({ name }) => name),
  );
  readonly size = computed(
    () => this.sizeNames.value.find((name) => name === this.chosenSize.value) ?? this.sizeNames.value[0] ?? '',
  );
  /** Whether each change of a setting builds. */
  readonly live = remembered('live', true);
  /** Null for the finished navmesh. */
  readonly stage = signal<string | null>(null);
  readonly stageShapes = signal<Shapes | null>(null);
  readonly fit = signal<Fit | null>(null);
  /** Whether the navmesh is that of the settings as they are now. */
  readonly fresh = computed(
    () => this.built.value !== null && sameSettings(this.built.value.settings, this.settings.value),
  );

  private readonly baked = signal<Baked | null>(null);
  private levelKey = '';
  private revision = 0;
  private bakeWanted = false;

  constructor(
    readonly engine: Engine,
    readonly table: SettingsTable,
    readonly source: Source,
    readonly settings: Signal<Setting[]>,
    private readonly chosenSize: Signal<string>,
  ) {
    this.jobs = new Jobs(engine);
  }

  get preset() {
    return (valueOf(this.settings.value, 'preset') ?? 'indoor').toLowerCase().replace('_', '-');
  }

  /** What a setting is unless it is given. */
  presetValue(name: string) {
    const value = this.table.presets[this.preset]?.[name];
    return value === undefined ? undefined : String(value);
  }

  change(settings: Setting[], size = this.chosenSize.value) {
    batch(() => {
      this.chosenSize.value = size;
      this.settings.value = settings;
      this.fit.value = null;
    });
    this.refresh(this.live.value);
  }

  /** A preset replaces each value in which presets differ. The agent and the level's own settings stay. */
  choosePreset(preset: string) {
    const presets = Object.values(this.table.presets);
    const varies = (name: string) => new Set(presets.map((values) => values?.[name])).size > 1;
    const kept = this.settings.value.filter(({ name }) => name !== 'preset' && !varies(name));
    this.change(preset === 'indoor' ? kept : [{ name: 'preset', value: preset }, ...kept]);
  }

  build() {
    this.refresh(true);
  }

  clear() {
    this.jobs.cancelBuilds();
    this.bakeWanted = false;
    batch(() => {
      this.baked.value = this.stage.value = this.stageShapes.value = this.fit.value = null;
    });
  }

  showSize(name: string) {
    this.chosenSize.value = name;
    if (this.stage.value !== null) this.refresh(false);
  }

  showStage(stage: string | null) {
    this.stage.value = stage;
    if (stage === null) this.stageShapes.value = null;
    else this.refresh(!this.fresh.value);
  }

  /** The changes that make it fit become settings, so that the command needs no search. */
  fitBudget({ bytes, format, ceiling }: BudgetRequest) {
    this.fit.value = null;
    this.jobs.run('Fitting the budget', async (listeners) => {
      const level = this.levelArguments();
      const fit = await this.engine.call<Fit>(
        'navmesh.fit',
        { ...level, bytes, format, ceiling: ceiling || null },
        listeners,
      );
      if (level.settings !== this.settings.value) return;
      this.fit.value = fit;
      if (!fit.fits) return;
      this.settings.value = fit.changes.reduce((all, { name, value }) => withValue(all, name, value), level.settings);
      this.bakeWanted = true;
      await this.update(listeners);
    });
  }

  levelArguments() {
    return { file: this.source.file, settings: this.settings.value };
  }

  private refresh(bake: boolean) {
    this.bakeWanted = bake || (this.bakeWanted && this.jobs.busy.value !== null);
    const wanted = this.bakeWanted;
    this.jobs.run(wanted ? 'Building' : 'Drawing', (listeners) => {
      this.bakeWanted = wanted;
      return this.update(listeners);
    });
  }

  private async update(listeners: Listeners) {
    if (this.source.baked) {
      const file = { navmesh: this.source.file, revision: 0 };
      this.baked.value = { ...(await this.engine.call<NavmeshReply>('navmesh.read', file)), settings: [], file };
      return;
    }
    const level = this.levelArguments();
    const { key, advice, content } = await this.engine.call<LevelReply>('navmesh.level', {
      ...level,
      known: this.levelKey,
    });
    this.levelKey = key;
    this.earlyAdvice.value = advice;
    if (content) this.level.value = content;

    if (this.bakeWanted) {
      const baked = await this.engine.call<NavmeshReply>('navmesh.bake', level, listeners);
      this.engine.write(bakedFile, baked.bytes);
      this.baked.value = {
        ...baked,
        settings: level.settings,
        file: { navmesh: bakedFile, revision: ++this.revision },
      };
    }
    const stage = this.stage.value;
    const built = this.built.value;
    if (stage === null || !built) return;
    const settings = alone(built.settings, built.size);
    const staged = { ...level, settings, stage: this.table.stages.indexOf(stage) };
    const shapes = await this.engine.call<Shapes>('navmesh.stage', staged, listeners);
    if (stage === this.stage.value) this.stageShapes.value = shapes;
  }
}
