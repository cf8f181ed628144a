import type { Module } from './module.js';

export default function createModule(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Module>;
