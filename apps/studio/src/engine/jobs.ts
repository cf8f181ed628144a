import { batch, signal } from '@preact/signals';
import { type Engine, faultOf, ignoreFault, type Listeners } from './engine';

/** A job that is younger than this, or nearer its end, finishes sooner than a new worker would. */
const patienceMilliseconds = 700;
const nearlyDone = 0.7;

interface Job {
  label: string;
  /** The next job may cut it short. */
  yields: boolean;
  work(listeners: Listeners): Promise<void>;
}

/** A view's long work, one job at a time. Of those that wait only the latest counts, as a moving slider needs. */
export class Jobs {
  /** The running job's label, or null. */
  readonly busy = signal<string | null>(null);
  /** From 0 to 1, or null if the job does not tell. */
  readonly progress = signal<number | null>(null);
  /** Why the last job failed. */
  readonly fault = signal<string | null>(null);

  private next: Job | null = null;
  private yields = false;
  private began = 0;
  private impatience: number | undefined;

  constructor(private readonly engine: Engine) {}

  /** For a build, which a later job makes pointless. `work` hands its listeners to each call that bakes. */
  run(label: string, work: Job['work']) {
    this.add({ label, work, yields: true });
  }

  /** Later jobs wait for this one. Only the user cancels it. */
  runToEnd(label: string, work: Job['work']) {
    this.add({ label, work, yields: false });
  }

  cancel() {
    this.next = null;
    if (this.busy.peek() !== null) this.engine.cancel();
  }

  cancelBuilds() {
    if (this.yields) this.cancel();
    else this.next = null;
  }

  private add(job: Job) {
    this.next = job;
    if (this.busy.peek() === null) {
      void this.drain();
      return;
    }
    if (!this.yields) return;
    this.impatience ??= setTimeout(
      () => {
        if ((this.progress.peek() ?? 0) < nearlyDone) this.engine.cancel();
      },
      this.began + patienceMilliseconds - performance.now(),
    );
  }

  private async drain() {
    for (let job = this.takeNext(); job; job = this.takeNext()) {
      this.yields = job.yields;
      this.began = performance.now();
      this.progress.value = null;
      this.busy.value = job.label;
      try {
        await job.work({ onProgress: (done) => (this.progress.value = done) });
        this.fault.value = null;
      } catch (thrown) {
        this.fault.value = faultOf(thrown);
      }
      clearTimeout(this.impatience);
      this.impatience = undefined;
    }
    batch(() => {
      this.busy.value = null;
      this.progress.value = null;
    });
  }

  private takeNext() {
    const job = this.next;
    this.next = null;
    return job;
  }
}

/** For short work that a drag asks for many times: calls that come while it runs are answered by one more run. */
export function coalesced(work: () => Promise<void>) {
  let asked = 0;
  const run = async () => {
    while (asked > 0) {
      asked = 1;
      await work().catch(ignoreFault);
      --asked;
    }
  };
  return () => {
    if (++asked === 1) void run();
  };
}
