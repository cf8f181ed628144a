import type { Reader, Struct } from './codecs.js';
import { checkKeys, refuse } from './errors.js';
import type { Frame } from './frame.js';
import { type Each, type Floats, isList } from './values.js';

/** Results that still lie in the module's memory. Copy them out before the next call. */
export class Span<Item> {
  readonly #frame: Frame;
  readonly #item: Reader<Item>;
  readonly #at: number;
  readonly count: number;

  constructor(frame: Frame, item: Reader<Item>, at: number, count: number) {
    this.#frame = frame;
    this.#item = item;
    this.#at = at;
    this.count = count;
  }

  toArray(count = this.count): Item[] {
    const items: Item[] = [];
    for (let i = 0; i < count; ++i) items.push(this.#item.read(this.#frame, this.#at + i * this.#item.size));
    return items;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#frame.bytes.slice(this.#at, this.#at + this.count * this.#item.size);
  }

  /** An array, or only its one item if the call's arguments were single too. */
  like<First, Second = First>(first: First, second?: Second): Each<Item, First, Second> {
    const many = isList(first) || isList(second);
    return (many ? this.toArray() : this.#item.read(this.#frame, this.#at)) as Each<Item, First, Second>;
  }

  /** One field of each item. */
  field<Key extends keyof Item>(key: Key): Item[Key][] {
    const [offset, reader] = (this.#item as Struct<Item>).fields[key];
    const stride = { size: this.#item.size, read: (frame: Frame, at: number) => reader.read(frame, at) };
    return new Span(this.#frame, stride, this.#at + offset, this.count).toArray();
  }

  /** Copies these vectors of the first item, then of the next, and so on. */
  copyVectors<Target extends Floats>(keys: readonly (keyof Item)[], target: Target): Target {
    const offsets = keys.flatMap((key) => {
      const [offset, { width = 0 }] = (this.#item as Struct<Item>).fields[key];
      return Array.from({ length: width }, (_, axis) => offset + axis * 8);
    });
    const needed = offsets.length * this.count;
    if (target.length < needed) refuse(keys.join(), `has room for ${target.length} numbers, but needs ${needed}`);
    const view = this.#frame.view;
    for (let next = 0, at = this.#at; next < needed; at += this.#item.size) {
      for (const offset of offsets) target[next++] = view.getFloat64(at + offset, true);
    }
    return target;
  }

  /** Fills each of the caller's arrays with the vector of its name. */
  fill<Key extends keyof Item & string>(keys: readonly Key[], targets: Partial<Record<Key, Floats | undefined>>): void {
    checkKeys(targets, keys, 'into');
    for (const key of keys) {
      const target: unknown = targets[key];
      if (target instanceof Float32Array || target instanceof Float64Array) this.copyVectors([key], target);
      else if (target !== undefined) refuse(`into.${key}`, 'is not a Float32Array or a Float64Array');
    }
  }
}
