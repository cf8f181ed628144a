import wasmUrl from 'wend-bridge.wasm?url';
import type { FromWorker, Printed, ToWorker } from './messages';

/** A call ends so when the engine is stopped under it. That is no fault, and is not shown. */
export class Cancelled extends Error {}

/** What to show for something thrown, or null if it was only cancelled. */
export function faultOf(thrown: unknown): string | null {
  if (thrown instanceof Cancelled) return null;
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** For a call that only decorates the view, whose work the next change does again. */
export function ignoreFault() {}

export interface Listeners {
  /** A bake's share done, from 0 to 1. */
  onProgress?: (done: number) => void;
  onPrinted?: (printed: Printed) => void;
}

export interface CommandResult {
  /** False where the exit status would be 1. Status 2 is thrown. */
  yes: boolean;
  out: string;
  warnings: string[];
}

interface Pending extends Listeners {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the library, once for all workers. */
export function compileLibrary() {
  compiled ??= fetch(wasmUrl).then(async (response) => {
    if (!response.ok) throw new Error(`the library did not load (${response.status}); reload the page`);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  return compiled;
}

/** `?memory=N` holds the library to N MiB. */
function memoryLimit() {
  const asked = Math.round(Number(new URLSearchParams(location.search).get('memory')));
  return asked > 0 ? Math.min(Math.max(asked, 16), 2048) : 2048;
}

/**
 * The library in a worker, with a project's files. The worker can be lost at any time, to a cancel or to a lack of
 * memory. The next call then starts another with the same files, and with none of the bridge's state.
 */
export class Engine {
  private worker: Worker | null = null;
  private pending: Pending[] = [];
  private closed = false;
  private readonly lossListeners: (() => void)[] = [];

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly files: Map<string, ArrayBuffer>,
  ) {}

  static async start(files: ReadonlyMap<string, ArrayBuffer>) {
    return new Engine(await compileLibrary(), new Map(files));
  }

  /** Calls a method of the bridge. Its error is thrown. */
  call<T>(method: string, args: object = {}, listeners: Listeners = {}): Promise<T> {
    if (this.closed) return Promise.reject(new Cancelled());
    return new Promise((resolve, reject) => {
      const request: ToWorker = { kind: 'call', method, arguments: args };
      this.pending.push({ resolve: (value) => resolve(value as T), reject, ...listeners });
      (this.worker ??= this.spawn()).postMessage(request);
    });
  }

  /** For a call that needs none of the bridge's state: if other work is cancelled under it, it is made again. */
  async insist<T>(method: string, args: object): Promise<T> {
    for (;;) {
      try {
        return await this.call<T>(method, args);
      } catch (thrown) {
        if (this.closed || !(thrown instanceof Cancelled)) throw thrown;
      }
    }
  }

  /** `listener` hears whenever the worker ends, and the bridge's state with it. */
  onLoss(listener: () => void) {
    this.lossListeners.push(listener);
  }

  /** Runs `wend` with these arguments. */
  async command(words: readonly string[]): Promise<CommandResult> {
    let printed: Printed = { out: '', messages: '' };
    const yes = await this.call<boolean>('command', { words }, { onPrinted: (given) => (printed = given) });
    const warnings = [...printed.messages.matchAll(/^wend: warning: (.*)$/gm)].map((line) => line[1] ?? '');
    return { yes, out: printed.out, warnings };
  }

  /** Adds or replaces a file. A relative name is among the project's own; `/tmp` is for the page's. */
  write(name: string, content: ArrayBuffer | string) {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content).buffer : content;
    this.files.set(name, bytes);
    this.worker?.postMessage({ kind: 'write', name, bytes } satisfies ToWorker);
  }

  /** Reads and removes a file that a command has written. */
  take(file: string) {
    return this.call<ArrayBuffer>('files.take', { file });
  }

  /** Ends all calls at once. Without shared memory, which a static host cannot offer, only this stops a busy worker. */
  cancel() {
    this.worker?.terminate();
    this.worker = null;
    for (const call of this.pending.splice(0)) call.reject(new Cancelled());
    for (const listener of this.lossListeners) listener();
  }

  close() {
    this.closed = true;
    this.cancel();
  }

  private spawn() {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = (event: MessageEvent<FromWorker>) => {
      if (worker === this.worker) this.receive(event.data);
    };
    worker.onerror = () => {
      this.receive({ kind: 'error', message: 'the worker did not start; reload the page', spent: true });
    };
    worker.postMessage({ kind: 'start', module: this.module, mebibytes: memoryLimit() } satisfies ToWorker);
    for (const [name, bytes] of this.files) worker.postMessage({ kind: 'write', name, bytes } satisfies ToWorker);
    return worker;
  }

  private receive(message: FromWorker) {
    if (message.kind === 'progress') {
      this.pending[0]?.onProgress?.(message.done);
      return;
    }
    const call = this.pending.shift();
    if (message.kind === 'value') {
      call?.onPrinted?.(message.printed);
      call?.resolve(message.value);
      return;
    }
    call?.reject(new Error(message.message));
    if (message.spent) this.cancel();
  }
}
