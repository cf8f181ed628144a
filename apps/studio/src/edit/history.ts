import { batch, type Signal, signal } from '@preact/signals';

const mostSteps = 200;
/** Changes to one thing that follow each other so closely, as a slider's do, are undone together. */
const gestureMilliseconds = 800;

/** Plain JSON that is edited with undo. */
export class History<T> {
  readonly past = signal<T[]>([]);
  readonly future = signal<T[]>([]);
  private gesture: { name: string; at: number } | null = null;

  constructor(
    readonly present: Signal<T>,
    private readonly original: T,
  ) {}

  get edited() {
    return JSON.stringify(this.present.value) !== JSON.stringify(this.original);
  }

  /** `change` works on a copy. */
  edit(change: (draft: T) => void, gesture = '') {
    const before = this.present.peek();
    const draft = structuredClone(before);
    change(draft);
    if (JSON.stringify(draft) === JSON.stringify(before)) return;
    const now = performance.now();
    const goesOn = this.gesture?.name === gesture && now - this.gesture.at < gestureMilliseconds;
    this.gesture = gesture === '' ? null : { name: gesture, at: now };
    batch(() => {
      if (!goesOn) this.past.value = [...this.past.peek(), before].slice(-mostSteps);
      this.future.value = [];
      this.present.value = draft;
    });
  }

  undo() {
    this.shift(this.past, this.future);
  }

  redo() {
    this.shift(this.future, this.past);
  }

  /** Back to the file as it was opened. This too can be undone. */
  revert() {
    this.future.value = [this.original];
    this.redo();
  }

  private shift(from: Signal<T[]>, to: Signal<T[]>) {
    const next = from.peek().at(-1);
    if (next === undefined) return;
    this.gesture = null;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.present.peek()];
      this.present.value = next;
    });
  }
}
