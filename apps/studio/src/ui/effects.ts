import { effect, untracked } from '@preact/signals';

/** Effects that end together. */
export class Effects {
  private readonly ends: (() => void)[] = [];

  add(run: () => void) {
    this.ends.push(effect(run));
  }

  /** Runs `react` now and whenever what `watch` reads has changed. What `react` itself reads is not watched. */
  on<T>(watch: () => T, react: (value: T) => void) {
    this.add(() => {
      const value = watch();
      untracked(() => react(value));
    });
  }

  dispose() {
    for (const end of this.ends.splice(0)) end();
  }
}
