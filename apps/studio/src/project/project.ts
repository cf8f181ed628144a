/** The files that are open. Names are relative, with `/`. */
export interface Project {
  main: string;
  /** A settings file that came with it. */
  settings: string | null;
  files: Files;
}

export type Files = ReadonlyMap<string, ArrayBuffer>;

/** What the bridge takes a file for. */
export interface FileInfo {
  name: string;
  /** `baked` is a `.wend` file or one of the PlayStation's. */
  kind: 'level' | 'scene' | 'baked' | 'settings' | 'other';
  dimensions: 0 | 2 | 3;
  /** It is a scene with flyers or percepts. */
  flyers: boolean;
}

export const baseName = (name: string) => name.slice(name.lastIndexOf('/') + 1);
/** Empty, or with its last slash. */
export const folderOf = (name: string) => name.slice(0, name.lastIndexOf('/') + 1);
export const stemOf = (name: string) => baseName(name).replace(/(?<=.)\.[^.]*$/, '');

/** The name in the project of what `file` refers to as `relative`. */
export function beside(file: string, relative: string) {
  const parts: string[] = [];
  for (const part of (folderOf(file) + relative).split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export function download(name: string, content: ArrayBuffer | string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
