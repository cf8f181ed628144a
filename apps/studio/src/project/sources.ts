/** The ways in which files reach the page. */

import type { Files } from './project';

const mostFiles = 5000;
const mostBytes = 2 ** 30;
/** No reader opens these, and a level's folder is full of them. */
const unused = /\.(png|jpe?g|webp|tga|bmp|dds|ktx2?|exr|hdr|psd|gif|blend1?|wav|ogg|mp3|mp4|zip)$/i;

const sampleUrls = import.meta.glob<string>('../../../../samples/*.{glb,obj,json,lua,tmx}', {
  query: '?url',
  import: 'default',
  eager: true,
});

export interface Sample {
  title: string;
  blurb: string;
  /** In `samples/`. The first is opened. */
  files: [string, ...string[]];
}

async function fetchBytes(url: string | URL, name: string) {
  const response = await fetch(url, { cache: 'no-cache' }).catch(() => null);
  if (!response?.ok) throw new Error(`${name}: the server did not send it; check that it still runs, and reload`);
  return response.arrayBuffer();
}

async function gather(names: readonly string[], read: (name: string) => Promise<ArrayBuffer>): Promise<Files> {
  return new Map(await Promise.all(names.map(async (name) => [name, await read(name)] as const)));
}

export function fromSample(sample: Sample) {
  return gather(sample.files, (name) => fetchBytes(sampleUrls[`../../../../samples/${name}`] ?? name, name));
}

/** The level that `wend studio FILE` lists. */
export async function fromListing(address: string) {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || /^([a-z][a-z\d+.-]*:|[/\\])/i.test(address.trim())) {
    throw new Error('?level= must be a relative address, such as level.json');
  }
  const text = new TextDecoder().decode(await fetchBytes(url, address));
  const { main, files } = parseListing(text, address);
  const at = (name: string) => new URL(`level/${name.split('/').map(encodeURIComponent).join('/')}`, url);
  return { main, files: await gather([...new Set([main, ...files])], (name) => fetchBytes(at(name), name)) };
}

function parseListing(text: string, address: string) {
  try {
    const { main, files } = JSON.parse(text) as Record<string, unknown>;
    if (typeof main === 'string' && Array.isArray(files)) return { main, files: files.map(String) };
  } catch {
    // What is no JSON gets the same advice as the wrong JSON.
  }
  throw new Error(`${address}: it must hold {"main": NAME, "files": [NAME, ...]}`);
}

async function readAll(found: Map<string, File>) {
  const names = [...found.keys()].filter((name) => found.size === 1 || !unused.test(name));
  if (names.reduce((sum, name) => sum + (found.get(name)?.size ?? 0), 0) > mostBytes) {
    throw new Error('these files hold over 1 GiB; open only the level and its side files, or use the command line');
  }
  return gather(names, (name) =>
    (found.get(name) ?? new Blob()).arrayBuffer().catch(() => {
      throw new Error(`${name}: the browser could not read it; open it again`);
    }),
  );
}

export function fromPicker(files: Iterable<File>) {
  return readAll(new Map([...files].map((file) => [file.webkitRelativePath || file.name, file])));
}

async function walk(entry: FileSystemEntry, found: Map<string, File>) {
  if (found.size >= mostFiles) throw new Error(`that is over ${mostFiles} files; drop only the level's own folder`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const child of some) if (!child.name.startsWith('.')) await walk(child, found);
  }
}

/** Files and whole folders. It must be called while the drop's event is handled. */
export async function fromDrop(transfer: DataTransfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromPicker(transfer.files);
  const found = new Map<string, File>();
  for (const entry of entries) await walk(entry, found);
  return readAll(found);
}
