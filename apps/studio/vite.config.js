import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const inBuild = (name) => fileURLToPath(new URL(`../../build-wasm/${name}`, import.meta.url));

export default defineConfig({
  base: './',
  resolve: { alias: [{ find: /^wend-bridge(?=\.)/, replacement: inBuild('wend_studio') }] },
  worker: { format: 'es' },
  build: {
    outDir: inBuild('studio'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licences.md' },
  },
});
