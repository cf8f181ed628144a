import type { Signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { Engine } from '../engine/engine';
import type { FileInfo, Project } from '../project/project';
import type { Sample } from '../project/sources';

/** What a view is given to work on. */
export interface Workspace {
  project: Project;
  main: FileInfo;
  engine: Engine;
  /** A signal of plain JSON that survives a reload, and belongs to this file. */
  remember<T>(name: string, initial: T): Signal<T>;
  /** The same for what comes from settings. It starts afresh when `initial` differs, or a settings file is dropped. */
  rememberSettings<T>(name: string, initial: T): Signal<T>;
}

export interface OpenView {
  Content: FunctionComponent;
  /** The shell closes the engine. */
  dispose(): void;
}

/** A tab of the studio. */
export interface View {
  id: string;
  title: string;
  /** For the empty tab: what it is for, and what it opens. */
  headline: string;
  formats: string;
  samples: Sample[];
  /** The last view that accepts a file gets it, unless the one that is showing does. */
  accepts(file: FileInfo): boolean;
  /** What it throws is shown, and what was open stays open. */
  open(workspace: Workspace): Promise<OpenView>;
}
