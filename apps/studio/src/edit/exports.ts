import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Engine } from '../engine/engine';
import type { Jobs } from '../engine/jobs';
import { download } from '../project/project';
import { fileArgument } from '../settings/settings';

/** The arguments of a command that writes to `path`. */
export type WordsFor = (path: string) => string[];

/** Downloads what commands write. */
export class Exports {
  /** The last export's, until the view's matching command changes. */
  readonly command = computed(() => this.current()?.words ?? this.matching.value);
  private readonly last = signal<{ words: string[]; madeAt: string[] } | null>(null);

  constructor(
    private readonly engine: Engine,
    private readonly jobs: Jobs,
    private readonly matching: ReadonlySignal<string[]>,
  ) {}

  /** `shown` is for the user, and `run` may reach the same bytes another way. */
  produce(name: string, shown: WordsFor, run = shown, onWarnings?: (warnings: string[]) => void) {
    const made = { words: shown(fileArgument(name)), madeAt: this.matching.value };
    const path = `/tmp/${name}`;
    const words = run(path);
    this.jobs.runToEnd('Exporting', async () => {
      const { warnings } = await this.engine.command(words);
      download(name, await this.engine.take(path));
      this.last.value = made;
      onWarnings?.(warnings);
    });
  }

  private current() {
    const last = this.last.value;
    return last?.madeAt === this.matching.value ? last : null;
  }
}
