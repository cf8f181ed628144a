/// <reference lib="esnext.disposable" preserve="true" />

import { type Kind, pointers } from './pointers.js';
import { call, hasCrashed } from './runtime.js';

/** Holds memory that the garbage collector does not free. Objects may be disposed in any order, and more than once. */
export abstract class Handle {
  get disposed(): boolean {
    return !pointers.get(this)?.pointer;
  }

  dispose(): void {
    const owned = pointers.get(this);
    if (!owned?.pointer) return;
    if (!hasCrashed()) call((frame) => frame.module[`_wend_${owned.kind}_destroy`](owned.pointer));
    owned.pointer = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal */
export function own<Owner extends Handle>(owner: Owner, kind: Kind, pointer: number, world?: Handle): Owner {
  pointers.set(owner, { kind, pointer, world });
  return owner;
}
