import type { Status } from './generated/types.js';

/**
 * The library's statuses, and three of this package: `not-loaded` before `load` is done, `disposed` for an object that
 * was, and `busy` for a call from within another. Later releases may add codes.
 */
export type ErrorCode = Exclude<Status, 'ok'> | 'not-loaded' | 'disposed' | 'busy';

/** What every call throws when it fails. The wording of its message may change; its code will not. */
export class WendError extends Error {
  override readonly name = 'WendError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal */
export function refuse(name: string, fault: string): never {
  throw new WendError('invalid-argument', `\`${name}\` ${fault}`);
}

/** @internal A misspelt option would otherwise do nothing, silently. */
export function checkKeys(given: unknown, known: readonly string[], name: string): Record<string, unknown> {
  if (typeof given !== 'object' || given === null) refuse(name, 'is not an object');
  for (const key of Object.keys(given)) {
    if (!known.includes(key)) refuse(`${name}.${key}`, `is not known; there are ${known.join(', ')}`);
  }
  return given as Record<string, unknown>;
}
