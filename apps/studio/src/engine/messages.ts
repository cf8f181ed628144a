/** What passes between the page and its worker. Requests are answered in order. */

export type ToWorker =
  | { kind: 'start'; module: WebAssembly.Module; mebibytes: number }
  | { kind: 'write'; name: string; bytes: ArrayBuffer }
  | { kind: 'call'; method: string; arguments: object };

export interface Printed {
  /** Standard output. */
  out: string;
  /** Standard error. */
  messages: string;
}

export type FromWorker =
  | { kind: 'progress'; done: number }
  | { kind: 'value'; value: unknown; printed: Printed }
  /** A worker that is `spent` has crashed or filled its memory, which it can never give back. */
  | { kind: 'error'; message: string; spent: boolean };
