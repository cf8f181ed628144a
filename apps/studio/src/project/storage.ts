/** What survives a reload: projects in IndexedDB, and edits in local storage, which is written at once. */

import { effect, type Signal, signal } from '@preact/signals';
import type { Project } from './project';

/** The number changes with the shape of what is stored, so that older edits are not misread. */
const prefix = 'wend-studio.1';

/** Whether the browser has refused to keep something. */
export const storageFailed = signal(false);

function answer<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('storage failed'));
  });
}

let database: Promise<IDBDatabase> | undefined;

async function projects(mode: IDBTransactionMode) {
  if (!database) {
    const request = indexedDB.open(prefix);
    request.onupgradeneeded = () => request.result.createObjectStore('projects');
    database = answer(request);
  }
  return (await database).transaction('projects', mode).objectStore('projects');
}

export async function storeProject(view: string, project: Project) {
  try {
    const store = await projects('readwrite');
    store.transaction.onabort = () => (storageFailed.value = true);
    await answer(store.put(project, view));
  } catch {
    storageFailed.value = true;
  }
}

export async function storedProject(view: string) {
  try {
    return (await answer((await projects('readonly')).get(view))) as Project | undefined;
  } catch {
    return undefined;
  }
}

/** A signal of plain JSON whose value comes back after a reload. Only a change from `initial` is stored. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `${prefix}/${name}`;
  const value = signal(initial);
  try {
    const stored = localStorage.getItem(key);
    if (stored !== null) value.value = JSON.parse(stored) as T;
  } catch {
    // It starts afresh.
  }
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      if (text === JSON.stringify(initial)) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      storageFailed.value = true;
    }
  });
  return value;
}

const hashOf = (bytes: Uint8Array) => bytes.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0);

/**
 * Edits belong to a level's name, so they outlive a new export of it. They hold a copy of a scene, so that counts by
 * its content: one that has changed on disk wins.
 */
export function editsKey(project: Project, mainIsScene: boolean) {
  const scene = mainIsScene ? project.files.get(project.main) : undefined;
  return `${project.main}/${hashOf(new Uint8Array(scene ?? new ArrayBuffer(0)))}`;
}

/** For an edited copy of settings. Other settings win over it, whichever file they were read from. */
export function settingsKey(original: unknown) {
  return hashOf(new TextEncoder().encode(JSON.stringify(original)));
}
