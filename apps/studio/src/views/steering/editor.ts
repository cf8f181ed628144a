import { computed, type Signal, signal } from '@preact/signals';
import { History } from '../../edit/history';
import { setKey } from '../../edit/keys';
import { type SceneDocument, sceneFile } from '../../settings/scene_file';
import type { Workspace } from '../../shell/view';
import type { Keys, Profile } from './replies';

export interface FlyerEntry extends Keys {
  name?: string;
  count?: number;
  profile?: string;
  speed?: number | string | number[];
}

/** docs/scene-steering.md gives the keys. */
export interface Scene extends Keys {
  flyers?: FlyerEntry[];
  profiles?: Keys[];
  recording?: { inspect?: string };
}

type ListName = 'behaviours' | 'processors' | 'objectives';

/** Where a key lies in a profile. */
export type Part = [] | ['sensor' | 'controller'] | [ListName, number];

export const profileOf = (entry: FlyerEntry | undefined) => entry?.profile ?? 'ship';

export function namesOf({ name, count }: FlyerEntry, index: number) {
  const common = name ?? `flyer ${index + 1}`;
  return count === undefined ? [common] : Array.from({ length: count }, (_, member) => `${common} ${member + 1}`);
}

export function partOf(profile: Keys | undefined, [name, index]: Part) {
  const part = name === undefined ? profile : profile?.[name];
  return (index === undefined ? part : (part as Keys[] | undefined)?.[index]) as Keys | undefined;
}

/** The scene, and the flyer that is chosen in it. Its profile is the one that is edited. */
export class Editor {
  readonly history: History<Scene>;
  readonly file: string;
  readonly chosen: Signal<string>;
  /** In full, as the library last read them. */
  readonly profiles = signal(new Map<string, Profile>());

  readonly scene = computed(() => this.history.present.value);
  readonly groups = computed(() =>
    (this.scene.value.flyers ?? []).map((entry, index) => ({ entry, names: namesOf(entry, index) })),
  );
  readonly groupIndex = computed(() => this.groups.value.findIndex(({ names }) => names.includes(this.chosen.value)));
  readonly group = computed(() => this.groups.value[this.groupIndex.value]?.entry);
  readonly profileName = computed(() => profileOf(this.group.value));
  readonly profile = computed(() => this.profiles.value.get(this.profileName.value));
  /** What the scene itself says of it. That is ahead of `profile` while an edit is under way, or has been refused. */
  readonly entry = computed(() => this.scene.value.profiles?.find(({ name }) => name === this.profileName.value));

  constructor(workspace: Workspace, document: SceneDocument) {
    const original = document as Scene;
    this.file = workspace.main.name;
    this.history = new History(workspace.remember('scene', original), original);
    const names = (original.flyers ?? []).flatMap(namesOf);
    this.chosen = workspace.remember(
      'flyer',
      names.find((name) => name === original.recording?.inspect) ?? names[0] ?? '',
    );
  }

  /** A recording of it shows the chosen flyer's context map. */
  savedText() {
    const scene = this.scene.value;
    return sceneFile(
      this.group.value ? { ...scene, recording: { ...scene.recording, inspect: this.chosen.value } } : scene,
    );
  }

  /** Without a context map, which the view draws for whoever is chosen. */
  playedText() {
    const scene = this.scene.value;
    return sceneFile({ ...scene, recording: scene.recording && { ...scene.recording, inspect: undefined } });
  }

  valueOf(part: Part, key: string) {
    const entry = this.entry.value;
    const own = part[0] === 'behaviours' && entry?.changes !== undefined ? undefined : partOf(entry, part)?.[key];
    return own ?? partOf(this.profile.value, part)?.[key];
  }

  setValue(part: Part, key: string, value: unknown) {
    this.editProfile((entry) => {
      if (part.length === 2) this.spellOut(entry, part[0]);
      else if (part.length === 1) entry[part[0]] ??= {};
      setKey(partOf(entry, part) ?? {}, key, value);
    }, `${part.join()} ${key}`);
  }

  editList(name: ListName, change: (list: Keys[]) => void) {
    this.editProfile((entry) => change(this.spellOut(entry, name)));
  }

  editGroup(key: string, value: unknown) {
    this.history.edit(({ flyers }) => setKey(flyers?.[this.groupIndex.value] ?? {}, key, value), key);
  }

  /** A preset gets an entry of its own name, which takes its place. */
  editProfile(change: (entry: Keys) => void, gesture?: string) {
    const name = this.profileName.value;
    this.history.edit((scene) => {
      const profiles = (scene.profiles ??= []);
      if (!profiles.some((entry) => entry.name === name)) profiles.push({ name, preset: name });
      change(profiles.find((entry) => entry.name === name) ?? {});
    }, gesture);
  }

  /** A list that comes from a preset, or through `changes`, is written out before one of its items can be edited. */
  private spellOut(entry: Keys, name: ListName) {
    if (name === 'behaviours' && entry.changes !== undefined) {
      Reflect.deleteProperty(entry, 'changes');
      Reflect.deleteProperty(entry, name);
    }
    return (entry[name] ??= structuredClone(this.profile.value?.[name] ?? [])) as Keys[];
  }
}
