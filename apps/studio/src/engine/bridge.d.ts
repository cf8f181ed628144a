/** The bridge, as Emscripten builds it. */
declare module 'wend-bridge.js' {
  export interface Bridge {
    HEAPU8: Uint8Array<ArrayBuffer>;
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
      chdir(path: string): void;
    };
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _wend_call(request: number): number;
    _wend_release(): void;
    _free(address: number): void;
  }

  export default function create(options: {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
    onProgress(done: number): void;
    stdout(byte: number): void;
    stderr(byte: number): void;
  }): Promise<Bridge>;
}
