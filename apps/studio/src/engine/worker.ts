import create, { type Bridge } from 'wend-bridge.js';
import type { FromWorker, ToWorker } from './messages';

const projectFolder = '/project';
const pagesInMebibyte = 16;
const initialMebibytes = 16;
const progressMilliseconds = 50;

const out: number[] = [];
const messages: number[] = [];
let progressTold = 0;

function post(message: FromWorker, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

function giveUp(cause: unknown) {
  const told = cause instanceof Error ? cause.message : 'it gave no cause';
  const message = `the library stopped (${told}); the level may be too large for the browser, so try the command line`;
  post({ kind: 'error', message, spent: true });
}

function takeText(bytes: number[]) {
  return new TextDecoder().decode(Uint8Array.from(bytes.splice(0)));
}

async function start(module: WebAssembly.Module, mebibytes: number) {
  const bridge = await create({
    wasmMemory: new WebAssembly.Memory({
      initial: initialMebibytes * pagesInMebibyte,
      maximum: mebibytes * pagesInMebibyte,
    }),
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(module, imports).then(done, giveUp);
      return {};
    },
    onProgress(done) {
      if (performance.now() - progressTold < progressMilliseconds) return;
      progressTold = performance.now();
      post({ kind: 'progress', done });
    },
    stdout: (byte) => out.push(byte),
    stderr: (byte) => messages.push(byte),
  });
  bridge.FS.mkdirTree(projectFolder);
  bridge.FS.chdir(projectFolder);
  return bridge;
}

function write(bridge: Bridge, name: string, bytes: ArrayBuffer) {
  const path = name.startsWith('/') ? name : `${projectFolder}/${name}`;
  bridge.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  bridge.FS.writeFile(path, new Uint8Array(bytes), { canOwn: true });
}

function isAttachment(value: unknown): value is { $address: number; $size: number } {
  return typeof value === 'object' && value !== null && '$address' in value && '$size' in value;
}

function call(bridge: Bridge, request: object) {
  const address = bridge.stringToNewUTF8(JSON.stringify(request));
  const text = bridge.UTF8ToString(bridge._wend_call(address));
  bridge._free(address);
  const buffers: ArrayBuffer[] = [];
  const reply = JSON.parse(text, (_key, value: unknown) => {
    if (!isAttachment(value)) return value;
    const copy = bridge.HEAPU8.slice(value.$address, value.$address + value.$size).buffer;
    buffers.push(copy);
    return copy;
  }) as { value: unknown } | { error: string; out_of_memory: boolean };
  bridge._wend_release();

  const printed = { out: takeText(out), messages: takeText(messages) };
  if ('error' in reply) post({ kind: 'error', message: reply.error, spent: reply.out_of_memory });
  else post({ kind: 'value', value: reply.value, printed }, buffers);
}

let started: Promise<Bridge>;

async function obey(message: ToWorker) {
  if (message.kind === 'start') started = start(message.module, message.mebibytes);
  const bridge = await started;
  if (message.kind === 'write') write(bridge, message.name, message.bytes);
  if (message.kind === 'call') call(bridge, message);
}

addEventListener('message', (event: MessageEvent<ToWorker>) => void obey(event.data).catch(giveUp));
