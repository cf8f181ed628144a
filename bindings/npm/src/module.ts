import type { Exports } from './generated/exports.js';

/** What Emscripten makes of the C API, given the link options in CMakeLists.txt. */
export interface Module extends Exports {
  _malloc(size: number): number;
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  addFunction(callback: (user: number, done: number) => number, signature: 'iid'): number;
  FS: {
    chdir(path: string): void;
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
}
