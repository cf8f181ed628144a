import { batch, computed, signal } from '@preact/signals';
import { compileLibrary, Engine, faultOf, ignoreFault } from '../engine/engine';
import { beside, type FileInfo, type Files, type Project, stemOf } from '../project/project';
import { fromListing, fromSample, type Sample } from '../project/sources';
import { editsKey, remembered, settingsKey, storedProject, storeProject } from '../project/storage';
import { readScene } from '../settings/scene_file';
import type { OpenView, View } from './view';

/** Files to open, with what is already decided about them. */
type Offer = Partial<Project> & {
  files: Files;
  view?: View;
  /** A settings file that has just come by itself. */
  droppedSettings?: string;
};

export interface Opened {
  /** Differs for each opening. */
  serial: number;
  project: Project;
  /** The project's files that could be opened in place of its main one. */
  choices: string[];
  engine: Engine;
  view: OpenView;
}

const openingOrder: FileInfo['kind'][] = ['scene', 'level', 'baked'];

/** Any JSON that is nothing else passes for a level, so those come last. */
function choicesAmong(infos: FileInfo[]) {
  const doubtful = ({ kind, name }: FileInfo) => Number(kind === 'level' && /\.jsonc?$/i.test(name));
  const choices = openingOrder.flatMap((kind) => infos.filter((info) => info.kind === kind));
  return choices.sort((a, b) => doubtful(a) - doubtful(b));
}

/** Throws if a settings file would have no effect on what is open. */
async function checkTakesSettings(engine: Engine, main: FileInfo, settings: string) {
  if (main.kind === 'baked')
    throw new Error(`${settings}: ${main.name} is baked and takes no settings; open its level`);
  if (main.kind !== 'scene') return;
  const { levels = [] } = (await readScene(engine, main.name)).document;
  if (levels.some((level) => typeof level.settings === 'string' && beside(main.name, level.settings) === settings))
    return;
  throw new Error(
    `${settings}: a scene has its own settings; name this file as a level's "settings" in ${main.name}, and open them together`,
  );
}

function chooseSettings(infos: FileInfo[], main: FileInfo) {
  const candidates = main.kind === 'level' ? infos.filter((info) => info.kind === 'settings') : [];
  const named = candidates.find((info) => stemOf(info.name).startsWith(stemOf(main.name)));
  return (named ?? (candidates.length === 1 ? candidates[0] : undefined))?.name ?? null;
}

/** Which view is showing, and what is open in it. Each view keeps its own project. */
export class Studio {
  readonly opened = signal<Opened | null>(null);
  readonly loading = signal(false);
  readonly fault = signal<string | null>(null);
  private readonly viewId = remembered('view', '');
  readonly view = computed(() => this.views.find((view) => view.id === this.viewId.value) ?? this.views[0]);
  private readonly projects = new Map<View, Project>();
  private serial = 0;

  constructor(readonly views: readonly [View, ...View[]]) {}

  start() {
    compileLibrary().catch(ignoreFault); // Early, for speed. The first opening meets any fault.
    const listing = new URLSearchParams(location.search).get('level');
    return listing === null ? this.show(this.view.value) : this.open(fromListing(listing));
  }

  async show(view: View) {
    const serial = ++this.serial;
    this.replace(view, null);
    this.loading.value = true;
    const project = this.projects.get(view) ?? (await storedProject(view.id));
    if (serial !== this.serial) return;
    if (project) await this.open({ ...project, view });
    else this.loading.value = false;
  }

  openSample(view: View, sample: Sample) {
    return this.openOwn(fromSample(sample).then((files) => ({ files, main: sample.files[0], view })));
  }

  openFiles(files: Promise<Files>) {
    return this.openOwn(files.then((read) => ({ files: read })));
  }

  /** Another file of the open project. */
  openMain(main: string) {
    return this.openOwn({ files: this.opened.value?.project.files ?? new Map(), main });
  }

  /** After the user's own choice, a reload must not go back to the level in the address. */
  private async openOwn(offer: Offer | Promise<Offer>) {
    if (!(await this.open(offer))) return;
    const url = new URL(location.href);
    url.searchParams.delete('level');
    history.replaceState(null, '', url);
  }

  private async open(offer: Offer | Promise<Offer>) {
    const serial = ++this.serial;
    this.loading.value = true;
    try {
      const { view, opened } = await this.load(await offer, serial);
      if (serial !== this.serial) {
        this.dispose(opened);
        return false;
      }
      this.projects.set(view, opened.project);
      await storeProject(view.id, opened.project);
      this.replace(view, opened);
      return true;
    } catch (thrown) {
      if (serial === this.serial) this.fault.value = faultOf(thrown);
      return false;
    } finally {
      if (serial === this.serial) this.loading.value = false;
    }
  }

  private async load(offer: Offer, serial: number): Promise<{ view: View; opened: Opened }> {
    const engine = await Engine.start(offer.files);
    try {
      const infos = await engine.call<FileInfo[]>('files.identify', { files: [...offer.files.keys()].sort() });
      const choices = choicesAmong(infos);
      const main = choices.find((info) => info.name === (offer.main ?? info.name));
      if (!main) {
        engine.close();
        return await this.load(this.addToOpen(offer, infos), serial);
      }
      const view = [offer.view ?? this.view.value, ...this.views.toReversed()].find((one) => one.accepts(main));
      if (!view) throw new Error(`${main.name}: the studio has no view for this kind of file; use the command line`);
      if (offer.droppedSettings !== undefined) await checkTakesSettings(engine, main, offer.droppedSettings);

      const project = { main: main.name, files: offer.files, settings: offer.settings ?? chooseSettings(infos, main) };
      const key = `${view.id}/${editsKey(project, main.kind === 'scene')}`;
      const remember = <T>(name: string, initial: T) => remembered(`${key}/${name}`, initial);
      const rememberSettings = <T>(name: string, initial: T) => {
        const kept = remember(`${name}/${settingsKey(initial)}`, initial);
        if (offer.droppedSettings !== undefined) kept.value = initial;
        return kept;
      };
      const opened = await view.open({ project, main, engine, remember, rememberSettings });
      return { view, opened: { serial, project, choices: choices.map((info) => info.name), engine, view: opened } };
    } catch (thrown) {
      engine.close();
      throw thrown;
    }
  }

  /** Side files and settings that come by themselves join the open project. */
  private addToOpen(offer: Offer, infos: FileInfo[]): Offer {
    const open = this.opened.value?.project;
    const joins = (info: FileInfo) =>
      info.kind === 'settings' || /\.(bin|mtl|lua|ts[xj]|t[xj]|ldtkl)$/i.test(info.name);
    if (!open || offer.main !== undefined || !infos.some(joins)) {
      const name = offer.main ?? infos[0]?.name ?? 'the folder';
      throw new Error(
        `${name}: this is no level or scene; give OBJ, glTF, GLB, a Tiled map, an LDtk project, a scene or a .wend file`,
      );
    }
    const droppedSettings = infos.find((info) => info.kind === 'settings')?.name;
    const settings = droppedSettings ?? open.settings;
    const files = new Map([...open.files, ...offer.files]);
    return { main: open.main, settings, droppedSettings, files, view: this.view.value };
  }

  private replace(view: View, opened: Opened | null) {
    if (this.opened.value) this.dispose(this.opened.value);
    batch(() => {
      this.viewId.value = view.id;
      this.opened.value = opened;
      this.fault.value = null;
    });
    document.title = opened ? `${opened.project.main} – Wend Studio` : 'Wend Studio';
  }

  private dispose(opened: Opened) {
    opened.view.dispose();
    opened.engine.close();
  }
}
