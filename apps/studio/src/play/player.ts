import { batch, signal } from '@preact/signals';
import { type Engine, faultOf, type Listeners } from '../engine/engine';
import type { Box, Shapes } from '../render/shapes';

const mostLogLines = 200;
/** A slower frame slows the scene down, so that it never falls ever further behind. */
const longestFrameSeconds = 0.25;

export interface SceneInfo {
  title: string;
  seconds: number;
  rate: number;
  metre: number;
  y_down: boolean;
  warnings: string[];
  /** What stays still: the 3D levels' own triangles, and their floors or the 2D ground. `bounds` has what moves too. */
  scenery: { level: Shapes; shapes: Shapes; bounds: Box | null };
}

export interface Totals {
  count: number;
  sent: number;
  arrived: number;
  overlaps: number;
}

export interface Frame {
  time: number;
  shapes: Shapes;
  crowd: Totals;
  flyers: Totals;
}

export interface LogLine {
  id: number;
  time: string;
  text: string;
}

/** Plays a scene file in real time. */
export class Player {
  /** Null while no scene is loaded. */
  readonly info = signal<SceneInfo | null>(null);
  readonly frame = signal<Frame | null>(null);
  /** Events, in the words of `wend run`. */
  readonly log = signal<LogLine[]>([]);
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly fault = signal<string | null>(null);
  /** For a view's own calls, such as input, before each frame's steps. */
  beforeFrame: () => Promise<void> = () => Promise.resolve();

  private run = 0;
  private lines = 0;
  private stepsUnderWay = 0;

  constructor(private readonly engine: Engine) {
    engine.onLoss(() => {
      // A step that is under way fails, and stops it with the reason.
      if (this.stepsUnderWay === 0 && this.info.peek()) this.stop();
    });
  }

  /** Starts it from its beginning. A fault in the file is thrown. */
  async load(file: string, listeners: Listeners = {}) {
    this.stop();
    const run = this.run;
    const info = await this.engine.call<SceneInfo>('scene.load', { file }, listeners);
    if (run !== this.run) return;
    this.info.value = info;
    await this.step(0);
    void this.play(run, info.rate);
  }

  stop() {
    ++this.run;
    batch(() => {
      this.info.value = null;
      this.frame.value = null;
      this.log.value = [];
      this.fault.value = null;
    });
  }

  /** With no steps it only draws again, as after an edit. A fault ends the play, and is shown in `fault`. */
  async step(steps: number) {
    const run = this.run;
    ++this.stepsUnderWay;
    try {
      await this.beforeFrame();
      let out = '';
      const frame = await this.engine.call<Frame>('scene.step', { steps }, { onPrinted: (text) => (out = text.out) });
      if (run !== this.run) return;
      this.frame.value = frame;
      this.addToLog(out);
    } catch (thrown) {
      if (run !== this.run) return;
      this.stop();
      this.fault.value = faultOf(thrown);
    } finally {
      --this.stepsUnderWay;
    }
  }

  private async play(run: number, rate: number) {
    let last = performance.now();
    let owed = 0;
    for (;;) {
      await new Promise(requestAnimationFrame);
      if (run !== this.run) return;
      const now = performance.now();
      if (!this.paused.value) owed += Math.min((now - last) / 1000, longestFrameSeconds) * this.speed.value * rate;
      last = now;
      const steps = Math.floor(owed);
      owed -= steps;
      if (steps > 0) await this.step(steps);
    }
  }

  private addToLog(printed: string) {
    const added = [...printed.matchAll(/^ *([\d.]+) s {2}(.*)$/gm)].map(([, time = '', text = '']) => ({
      id: ++this.lines,
      time: Number(time).toFixed(2),
      text,
    }));
    if (added.length > 0) this.log.value = [...this.log.value, ...added].slice(-mostLogLines);
  }
}
