import type { Writer } from './codecs.js';
import { type ErrorCode, refuse, WendError } from './errors.js';
import { status as statusCodec } from './generated/codecs.js';
import type { Module } from './module.js';
import { type Kind, pointers } from './pointers.js';
import { isList } from './values.js';

const scratchBytes = 256 * 1024;
const mostBytes = 2 ** 31 - 1;
const utf8 = new TextEncoder();

const className = (kind: Kind): string => kind.charAt(0).toUpperCase() + kind.slice(1);

/** The module's memory, and the arguments and results of one call in it. They last until the next call. */
export class Frame {
  readonly module: Module;
  /** A C function that calls `onProgress`, and cancels the bake if that throws. */
  readonly progressPointer: number;
  onProgress: ((done: number) => void) | undefined;

  readonly #memory: WebAssembly.Memory;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  readonly #scratch: number;
  #used = 0;
  readonly #large: number[] = [];
  #world: object | undefined;

  constructor(module: Module, memory: WebAssembly.Memory) {
    this.module = module;
    this.#memory = memory;
    this.#scratch = module._malloc(scratchBytes);
    this.progressPointer = module.addFunction((_, done) => {
      try {
        this.onProgress?.(done);
        return 1;
      } catch {
        return 0;
      }
    }, 'iid');
  }

  /** Any C function may grow the memory, which empties all views of it. So never keep this or `view` over one. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  clear(): void {
    for (let block = this.#large.pop(); block; block = this.#large.pop()) this.module._free(block);
    this.#used = 0;
    this.#world = this.onProgress = undefined;
  }

  reserve(size: number): number {
    if (this.#used + size <= scratchBytes) {
      const at = this.#scratch + this.#used;
      this.#used += Math.ceil(size / 8) * 8;
      return at;
    }
    const block = size <= mostBytes ? this.module._malloc(size) : 0;
    if (!block) throw new WendError('out-of-memory', `there is no room for ${size} bytes in the module's 2 GB`);
    this.#large.push(block);
    return block;
  }

  check(status: number): void {
    if (status === 0) return;
    const message = this.module.UTF8ToString(this.module._wend_last_error());
    throw new WendError(statusCodec.decode(status) as ErrorCode, message);
  }

  handle(owner: object, kind: Kind): number {
    const owned = pointers.get(owner);
    if (owned?.kind !== kind) refuse(kind.replace('2', ''), `is not a ${className(kind)}`);
    if (!owned.pointer) throw new WendError('disposed', `the ${className(kind)} has been disposed`);
    this.#world ??= owned.world ?? owner;
    return owned.pointer;
  }

  text(value: unknown, name: string): number {
    if (value === undefined) return 0;
    if (typeof value !== 'string' || value.includes('\0')) refuse(name, 'is not a string, or has a NUL in it');
    const encoded = utf8.encode(`${value}\0`);
    const at = this.reserve(encoded.length);
    this.bytes.set(encoded, at);
    return at;
  }

  one(writer: Writer, value: unknown, name: string): number {
    if (value === undefined) return 0;
    const at = this.reserve(writer.size);
    writer.write(this, at, value, name);
    return at;
  }

  /** The number of items in arrays that go together. A single item stands for any number of itself. */
  count(...arrays: [Writer, unknown, string][]): number {
    let first: { count: number; name: string } | undefined;
    for (const [writer, items, name] of arrays) {
      if (!isList(items)) continue;
      const width = ArrayBuffer.isView(items) ? (writer.width ?? 1) : 1;
      const count = items.length / width;
      if (!Number.isInteger(count)) refuse(name, `has ${items.length} numbers, which is not a multiple of ${width}`);
      first ??= { count, name };
      if (count !== first.count) refuse(name, `has ${count} items, but \`${first.name}\` has ${first.count}`);
    }
    return first?.count ?? 1;
  }

  items(writer: Writer, items: unknown, count: number, name: string): number {
    const at = this.reserve(writer.size * count);
    if (!isList(items)) {
      for (let i = 0; i < count; ++i) writer.write(this, at + i * writer.size, items, name);
    } else if (!writer.copy?.(this.bytes.buffer as ArrayBuffer, at, items)) {
      let i = 0;
      try {
        for (; i < count; ++i) writer.write(this, at + i * writer.size, items[i], name);
      } catch (error) {
        throw error instanceof WendError ? new WendError(error.code, `item ${i}: ${error.message}`) : error;
      }
    }
    return at;
  }

  /** The number that the call's world has for a tag, which is made if it is new. */
  tag(value: unknown, name: string): number {
    const kind = pointers.get(this.#world ?? this)?.kind === 'world2' ? 'world2' : 'world';
    return this.#lookUp(`_wend_${kind}_tag`, kind, value, name);
  }

  agentSize(value: unknown, name: string): number {
    return this.#lookUp('_wend_world_find_agent_size', 'world', value, name);
  }

  #lookUp(
    find: `_wend_${'world_tag' | 'world2_tag' | 'world_find_agent_size'}`,
    kind: Kind,
    value: unknown,
    name: string,
  ): number {
    const at = this.reserve(4);
    this.check(this.module[find](this.handle(this.#world ?? this, kind), this.text(value, name), at));
    return this.view.getUint32(at, true);
  }
}
