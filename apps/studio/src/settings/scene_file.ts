import type { Engine } from '../engine/engine';
import { type Setting, settingsMembers } from './settings';

export type SceneEntry = Record<string, unknown>;

/** A scene file's JSON. docs/scenes.md gives the keys. */
export interface SceneDocument extends SceneEntry {
  levels?: SceneEntry[];
  agents?: SceneEntry[];
}

export interface ReadScene {
  document: SceneDocument;
  /** For each level: its file's name in the project, and its settings, from a file of their own if need be. */
  levels: { file: string; settings: Setting[] }[];
}

/** Reads it without judging its keys, which playing it does. */
export function readScene(engine: Engine, file: string) {
  return engine.call<ReadScene>('files.read_scene', { file });
}

/** Stands for a level's `settings` in a document, since a plain object cannot hold a role's key twice. */
export class InlineSettings {
  constructor(readonly list: readonly Setting[]) {}
}

const lineWidth = 110;

function textOf(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  let items: string[];
  if (value instanceof InlineSettings) items = settingsMembers(value.list);
  else if (Array.isArray(value)) items = value.map((item) => textOf(item, inner));
  else {
    const members = Object.entries(value).filter(([, item]) => item !== undefined);
    items = members.map(([key, item]) => `${JSON.stringify(key)}: ${textOf(item, inner)}`);
  }
  const [open, close] = Array.isArray(value) ? ['[', ']'] : ['{', '}'];
  const line = items.join(', ');
  if (indent !== '' && indent.length + line.length <= lineWidth && !line.includes('\n')) return open + line + close;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** The text of a scene file, with short values on one line. */
export function sceneFile(document: SceneDocument) {
  return `${textOf(document, '')}\n`;
}
