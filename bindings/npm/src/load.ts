import { checkKeys, WendError } from './errors.js';
import { Frame } from './frame.js';
import type { Module } from './module.js';
import { call, start } from './runtime.js';
import type { Bytes } from './values.js';
import createModule from './wend.js';

export interface LoadOptions {
  /** Where `wend.wasm` is, its bytes, or the compiled module. Default: beside this script. */
  wasm?: string | URL | Bytes | WebAssembly.Module | undefined;
}

/** Node's, reached without an import that a bundler would try to follow. */
interface Host {
  process?: { getBuiltinModule?(name: 'node:fs/promises'): { readFile(path: string | URL): Promise<BufferSource> } };
}

async function read(place: string | URL): Promise<BufferSource> {
  const files = (globalThis as Host).process?.getBuiltinModule?.('node:fs/promises');
  const scheme = /^([a-z]{2,}):/i.exec(String(place))?.[1];
  if (files && scheme === 'file') return files.readFile(new URL(place));
  if (files && !scheme && !('location' in globalThis)) return files.readFile(place);
  const response = await fetch(place);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function instantiate(wasm: NonNullable<LoadOptions['wasm']>): Promise<void> {
  const isPlace = typeof wasm === 'string' || wasm instanceof URL;
  try {
    const source = isPlace ? await read(wasm) : wasm;
    const compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
    let exported: unknown[] = [];
    const module = await new Promise<Module>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(compiled, imports)
            .then((instance) => {
              exported = Object.values(instance.exports);
              receive(instance);
            })
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    start(new Frame(module, exported.find((value) => value instanceof WebAssembly.Memory) as WebAssembly.Memory));
  } catch (cause) {
    const what = isPlace ? String(wasm) : 'the given module';
    throw new WendError('io', `cannot load ${what}: ${String(cause)}; give \`load\` this package's wend.wasm`, {
      cause,
    });
  }
}

let loading: Promise<void> | undefined;

/** Await it before any other call, in each page or worker. Later calls share the first, unless that failed. */
export async function load(options: LoadOptions = {}): Promise<void> {
  checkKeys(options, ['wasm'], 'options');
  loading ??= instantiate(options.wasm ?? new URL('./wend.wasm', import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

/** The library's release, as `1.2.3`. */
export function version(): string {
  const number = call((frame) => frame.module._wend_version());
  return [1e6, 1e3, 1].map((unit) => Math.floor(number / unit) % 1000).join('.');
}
