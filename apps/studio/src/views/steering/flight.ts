import { computed, type Signal, signal } from '@preact/signals';
import type { Engine, Listeners } from '../../engine/engine';
import { Jobs } from '../../engine/jobs';
import { Player } from '../../play/player';
import type { Workspace } from '../../shell/view';
import type { Effects } from '../../ui/effects';
import { type Editor, profileOf } from './editor';
import type { Profile } from './replies';

/** Keeps the flyers in the air in step with the editor. */
export class Flight {
  readonly engine: Engine;
  readonly jobs: Jobs;
  readonly player: Player;
  readonly flat: boolean;
  /** Whether it starts again after the scene's seconds. */
  readonly loops: Signal<boolean>;
  /** In the scene's own units: in 2D, a tile. It outlasts a restart. */
  readonly metre = signal(1);
  readonly lengthUnit = computed(() => (this.metre.value === 1 ? 'm' : 'px'));
  private restarts = false;
  /** Each group's, as the running scene has it. */
  private speeds: unknown[] = [];

  constructor(
    workspace: Workspace,
    private readonly editor: Editor,
    effects: Effects,
  ) {
    this.engine = workspace.engine;
    this.jobs = new Jobs(this.engine);
    this.player = new Player(this.engine);
    this.flat = workspace.main.dimensions === 2;
    this.loops = workspace.remember('loops', true);
    effects.on(
      () => editor.scene.value,
      () => this.update(),
    );
    effects.on(
      () => this.player.frame.value?.time ?? 0,
      (time) => {
        const isOver = time >= Math.max(this.player.info.value?.seconds ?? Infinity, 1);
        const isIdle = this.jobs.busy.value === null && this.jobs.fault.value === null;
        if (isOver && isIdle && this.loops.value && !this.player.paused.value) this.restart();
      },
    );
  }

  restart() {
    this.restarts = true;
    this.update();
  }

  private update() {
    this.jobs.run('Building', async (listeners) => {
      const { editor, engine, player } = this;
      const groups = editor.groups.value;
      const speeds = groups.map(({ entry }) => entry.speed);
      const changed = speeds.map((speed, index) => JSON.stringify(speed) !== JSON.stringify(this.speeds[index]));
      // Each flyer draws its own from a range, which only a start can do.
      const needsStart = speeds.some((speed, index) => changed[index] && !(typeof speed === 'number' && speed >= 0));
      const starts = this.restarts || needsStart || !player.info.value;
      engine.write(editor.file, editor.playedText());
      if (starts) await this.start(listeners);

      const flyers = groups.map(({ entry, names }, index) => ({
        names,
        profile: profileOf(entry),
        speed: changed[index] ? entry.speed : null,
      }));
      const request = { file: editor.file, flyers: starts ? [] : flyers };
      const profiles = await engine.call<{ name: string; values: Profile }[]>('steering.tune', request);
      this.speeds = speeds;
      editor.profiles.value = new Map(profiles.map(({ name, values }) => [name, values]));
      await player.step(0);
    });
  }

  private async start(listeners: Listeners) {
    this.restarts = false;
    await this.player.load(this.editor.file, listeners);
    this.metre.value = this.player.info.value?.metre ?? this.metre.value;
  }
}
