// The forms that arguments and results take, beyond those of the C header.

import { checkKeys, refuse } from './errors.js';
import type { Vec2, Vec3 } from './generated/types.js';

export type Floats = Float32Array | Float64Array;
export type Bytes = Uint8Array | ArrayBuffer;
/** One item or a batch. Beside a batch, one item stands for each of its members. */
export type Many<Item> = Item | readonly Item[];
export type Ids<Id> = Many<Id> | BigUint64Array;
/** One point, or a batch: as objects, or as x, y and z after each other. */
export type Points = Many<Vec3> | Floats;
/** One point, or a batch: as objects, or as x and y after each other. */
export type Points2 = Many<Vec2> | Floats;
/** An array of results if either argument is a batch, or else the one result. */
export type Each<Result, First, Second = First> =
  First extends ArrayLike<unknown> ? Result[] : Second extends ArrayLike<unknown> ? Result[] : Result;

/** @internal */
export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** @internal */
export function bytesOf(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // Unlike `instanceof`, this knows a buffer from another frame or from a test runner's sandbox.
  if (Object.prototype.toString.call(value) === '[object ArrayBuffer]') return new Uint8Array(value as ArrayBuffer);
  refuse(name, 'is not a Uint8Array or an ArrayBuffer');
}

/** @internal */
export function numbersOf(value: unknown, name: string): ArrayLike<number> {
  if (!isList(value)) refuse(name, 'is not an array or a typed array');
  return value as ArrayLike<number>;
}

export interface MoveOptions {
  /** They arrive without passing through what lies between. */
  teleport?: boolean | undefined;
}

/** @internal */
export function teleports(options: MoveOptions = {}): boolean {
  checkKeys(options, ['teleport'], 'options');
  return options.teleport ?? false;
}
