// The one instance of the module, and the way into it.

import { WendError } from './errors.js';
import type { Frame } from './frame.js';

let frame: Frame | undefined;
let busy = false;
let crash: WendError | undefined;

export function start(loaded: Frame): void {
  frame = loaded;
}

export const hasCrashed = (): boolean => crash !== undefined;

/** Calls never nest, so a callback or a getter cannot pull anything from under the one that is running. */
export function call<Result>(work: (frame: Frame) => Result): Result {
  if (!frame) throw new WendError('not-loaded', 'Wend is not loaded; `await load()` first');
  if (crash) throw crash;
  if (busy) throw new WendError('busy', 'Wend cannot be called from within one of its own calls');
  busy = true;
  try {
    frame.clear();
    return work(frame);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    crash = new WendError('internal', `Wend has stopped for good: ${cause.message}`, { cause });
    throw crash;
  } finally {
    busy = false;
  }
}
