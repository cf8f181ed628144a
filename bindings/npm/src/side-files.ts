import { refuse } from './errors.js';
import { call } from './runtime.js';
import { bytesOf } from './values.js';

// Not the root, where Emscripten has files of its own.
const folder = '/level';

/** Lets the importers find a level's side files while `work` runs. */
export function withSideFiles(files: unknown, work: () => void): void {
  if (typeof files !== 'object' || files === null || Symbol.iterator in files) {
    refuse('options.files', 'is not an object with bytes for each path');
  }
  const { FS } = call((frame) => frame.module);
  FS.mkdirTree(folder);
  FS.chdir(folder);
  const written = new Set<string>();
  try {
    for (const [path, content] of Object.entries(files)) {
      const name = `options.files['${path}']`;
      const bytes = bytesOf(content, name);
      const whole = resolve(path);
      try {
        FS.mkdirTree(whole.slice(0, whole.lastIndexOf('/')));
        FS.writeFile(whole, bytes);
      } catch {
        refuse(name, 'is not a path that a file can have');
      }
      written.add(whole);
    }
    work();
  } finally {
    for (const path of written) FS.unlink(path);
  }
}

function resolve(path: string): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${folder}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}
