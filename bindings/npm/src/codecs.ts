// How each kind of value lies in the module's memory. Writers check what they are given, since JavaScript has no types.

import { checkKeys, refuse } from './errors.js';
import type { Frame } from './frame.js';
import type { Exports } from './generated/exports.js';
import { Span } from './span.js';
import { isList } from './values.js';

export interface Reader<Value> {
  readonly size: number;
  /** Of a vector: how many numbers it has. */
  readonly width?: number;
  read(frame: Frame, at: number): Value;
}

export interface Writer {
  readonly size: number;
  readonly width?: number;
  write(frame: Frame, at: number, value: unknown, name: string): void;
  /** Takes a whole typed array at once, if it is of a kind that needs no checks. */
  copy?(memory: ArrayBuffer, at: number, items: ArrayLike<unknown>): boolean;
}

export interface Scalar<Value, Raw = number> extends Reader<Value>, Writer {
  encode: (value: unknown, name: string, frame: Frame) => Raw;
  decode(raw: Raw): Value;
}

type Fields<Value> = { [Key in keyof Value]-?: [offset: number, Reader<Value[Key]> & Partial<Writer>] };
type WrittenFields<Value> = { [Key in keyof Value]-?: [offset: number, Writer] };

export interface Struct<Value> extends Reader<Value>, Writer {
  readonly fields: Fields<Value>;
}

function number(value: unknown, name: string): number {
  if (typeof value !== 'number') refuse(name, 'is not a number');
  return value;
}

const whole = (least: number, most: number) => (value: unknown, name: string) => {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  refuse(name, `is not a whole number from ${least} to ${most}`);
};

function numeric(
  Storage: {
    new (memory: ArrayBuffer, at: number): { set(items: ArrayLike<number>): void };
    BYTES_PER_ELEMENT: number;
  },
  kind: 'Float64' | 'Float32' | 'Uint8' | 'Uint16' | 'Uint32' | 'Int32',
  encode: Scalar<number>['encode'],
): Scalar<number> {
  const [get, set] = [`get${kind}`, `set${kind}`] as const;
  return {
    size: Storage.BYTES_PER_ELEMENT,
    encode,
    decode: (raw) => raw,
    read: (frame, at) => frame.view[get](at, true),
    write(frame, at, value, name) {
      const raw = encode(value, name, frame);
      frame.view[set](at, raw, true);
    },
    copy(memory, at, items) {
      if (!(items instanceof Storage)) return false;
      new Storage(memory, at).set(items as ArrayLike<unknown> as ArrayLike<number>);
      return true;
    },
  };
}

export const f64 = numeric(Float64Array, 'Float64', number);
export const f32 = numeric(Float32Array, 'Float32', number);
export const u8 = numeric(Uint8Array, 'Uint8', whole(0, 255));
export const u16 = numeric(Uint16Array, 'Uint16', whole(0, 65535));
export const u32 = numeric(Uint32Array, 'Uint32', whole(0, 2 ** 32 - 1));
export const i32 = numeric(Int32Array, 'Int32', whole(-(2 ** 31), 2 ** 31 - 1));

function narrow<Value>(encode: Scalar<Value>['encode'], decode: (raw: number) => Value): Scalar<Value> {
  return {
    size: 4,
    encode,
    decode,
    read: (frame, at) => decode(frame.view.getUint32(at, true)),
    write(frame, at, value, name) {
      const raw = encode(value, name, frame);
      frame.view.setUint32(at, raw, true);
    },
  };
}

function wide<Value extends bigint>(encode: Scalar<Value, bigint>['encode']): Scalar<Value, bigint> {
  return {
    size: 8,
    encode,
    decode: (raw) => raw as Value,
    read: (frame, at) => frame.view.getBigUint64(at, true) as Value,
    write(frame, at, value, name) {
      const raw = encode(value, name, frame);
      frame.view.setBigUint64(at, raw, true);
    },
  };
}

export const bool = narrow(
  (value, name) => (typeof value === 'boolean' ? Number(value) : refuse(name, 'is not true or false')),
  Boolean,
);
/** JavaScript's operators on bits give signed numbers. */
export const layers = narrow(whole(-(2 ** 31), 2 ** 32 - 1), Number);
export const agentSize = narrow((value, name, frame) => frame.agentSize(value, name), Number);
export const progress = narrow((value, name, frame) => {
  if (typeof value !== 'function') refuse(name, 'is not a function');
  frame.onProgress = value as (done: number) => void;
  return frame.progressPointer;
}, Number);

/** Words for a C enumeration. Numbers from `least` to `most` stand for themselves. */
export function choice<Word>(words: Record<string, number>, least = 0, most = -1): Scalar<Word> {
  const numbers = new Map<unknown, number>(Object.entries(words));
  const byNumber = new Map([...numbers].map(([word, raw]) => [raw, word]));
  return narrow(
    (value, name) =>
      typeof value === 'number' && most >= least
        ? whole(least, most)(value, name)
        : (numbers.get(value) ?? refuse(name, `is none of ${Object.keys(words).join(', ')}`)),
    (raw) => (byNumber.get(raw) ?? raw) as Word,
  );
}

export const u64 = wide((value, name) => (typeof value === 'bigint' ? value : refuse(name, 'is not a bigint')));
export const seed = wide((value, name) => BigInt(whole(0, Number.MAX_SAFE_INTEGER)(value, name)));
export const tagNames = wide((value, name, frame) => {
  if (!Array.isArray(value)) refuse(name, 'is not an array of names');
  return value.reduce((bits: bigint, tag) => bits | (1n << BigInt(frame.tag(tag, name))), 0n);
});

export function id<Id extends bigint>(): Scalar<Id, bigint> {
  return {
    ...wide<Id>((value, name) => (typeof value === 'bigint' ? value : refuse(name, 'is not an id'))),
    copy(memory, at, items) {
      if (items instanceof BigUint64Array) new BigUint64Array(memory, at).set(items);
      return items instanceof BigUint64Array;
    },
  };
}

export const text: Reader<string> = {
  size: 4,
  read: (frame, at) => frame.module.UTF8ToString(u32.read(frame, at)),
};

export const costs: Writer = {
  size: 64 * f64.size,
  write(frame, at, value, name) {
    if (typeof value !== 'object' || value === null || Symbol.iterator in value) {
      refuse(name, 'is not an object with a number for each tag');
    }
    for (const [tag, cost] of Object.entries(value)) {
      // In C, -1 asks for the default.
      if (cost === -1) refuse(`${name}.${tag}`, 'is below 0');
      f64.write(frame, at + frame.tag(tag, name) * f64.size, cost, `${name}.${tag}`);
    }
  },
};

/** It stands where the settings have their size. */
export const preset = (presets: Scalar<unknown>): Writer => ({
  size: 0,
  write(frame, at, value, name) {
    frame.check(frame.module._wend_bake_settings_preset(at, u32.read(frame, at), presets.encode(value, name, frame)));
  },
});

export const fixed = (item: Writer, length: number): Writer => ({
  size: item.size * length,
  write(frame, at, value, name) {
    if (!isList(value) || value.length !== length) refuse(name, `is not an array of ${length}`);
    for (let i = 0; i < length; ++i) item.write(frame, at + i * item.size, value[i], name);
  },
});

/** For an id, or a struct that begins with one. */
export const orNull = <Value>(reader: Reader<Value>): Reader<Value | null> => ({
  size: reader.size,
  read: (frame, at) => (u64.read(frame, at) === 0n ? null : reader.read(frame, at)),
});

/** A pointer, whose count lies `distance` bytes on. */
export const span = <Item>(item: Struct<Item>, distance: number): Reader<Span<Item>> => ({
  size: 4,
  read: (frame, at) => new Span(frame, item, u32.read(frame, at), u32.read(frame, at + distance)),
});

export function list<Item>(item: Struct<Item>, distance: number): Reader<Item[]> {
  const items = span(item, distance);
  return { size: 4, read: (frame, at) => items.read(frame, at).toArray() };
}

export function struct<Value>(size: number, fields: Fields<Value>): Struct<Value> {
  const entries = Object.entries<[number, Reader<unknown> & Partial<Writer>]>(fields);
  return {
    size,
    fields,
    read(frame, at) {
      const value: Record<string, unknown> = {};
      for (const [key, [offset, field]] of entries) value[key] = field.read(frame, at + offset);
      return value as Value;
    },
    write(frame, at, value, name) {
      if (typeof value !== 'object' || value === null || isList(value)) {
        refuse(name, `is not an object with ${Object.keys(fields).join(', ')}`);
      }
      for (const [key, [offset, field]] of entries) {
        field.write?.(frame, at + offset, (value as Record<string, unknown>)[key], `${name}.${key}`);
      }
    },
  };
}

export const vector = <Value>(codec: Struct<Value>): Struct<Value> => ({
  ...codec,
  width: codec.size / f64.size,
  copy(memory, at, items) {
    const flat = items instanceof Float32Array || items instanceof Float64Array;
    if (flat) new Float64Array(memory, at).set(items);
    return flat;
  },
});

/** Writes the fields that are given, over what `fill` has put there. */
function options(size: number, fields: object, fill: Writer['write']): Writer {
  const entries = Object.entries(fields as Record<string, [number, Writer]>);
  const keys = Object.keys(fields);
  return {
    size,
    write(frame, at, value, name) {
      const given = checkKeys(value, keys, name);
      fill(frame, at, given, name);
      for (const [key, [offset, field]] of entries) {
        if (given[key] !== undefined) field.write(frame, at + offset, given[key], `${name}.${key}`);
      }
    },
  };
}

export function settings<Value>(
  size: number,
  fields: WrittenFields<Value>,
  defaults: Extract<keyof Exports, `${string}_defaults`>,
): Writer {
  return options(size, fields, (frame, at) => frame.check(frame.module[defaults](at, size)));
}

export function partial<Value>(size: number, fields: WrittenFields<Value>, defaults: Value): Writer {
  const zeroed = options(size, fields, (frame, at) => void frame.bytes.fill(0, at, at + size));
  return options(size, fields, (frame, at, _, name) => zeroed.write(frame, at, defaults, name));
}
