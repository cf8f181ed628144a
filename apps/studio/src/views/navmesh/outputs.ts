import { computed, signal } from '@preact/signals';
import { Exports, type WordsFor } from '../../edit/exports';
import { baseName, download, stemOf } from '../../project/project';
import { fileArgument, flagsOf, settingsFile, withValue } from '../../settings/settings';
import type { Effects } from '../../ui/effects';
import type { Session } from './session';
import { alone } from './sizes';

export interface Format {
  name: string;
  title: string;
  /** Follows the level's name. None is that of a level or a settings file. */
  ending: string;
  about: string;
  /** It holds a level's or a scene's objects too, which the navmesh alone does not have. */
  whole?: boolean;
}

export const formats: Format[] = [
  { name: 'json', title: 'JSON', ending: '.navmesh.json', about: 'Everything, for your own tools' },
  { name: 'obj', title: 'OBJ', ending: '.navmesh.obj', about: 'A face for each region' },
  { name: 'glb', title: 'GLB', ending: '.navmesh.glb', about: 'Coloured triangles' },
  { name: 'psx-nav', title: 'Nav block', ending: '.nav', about: 'For the psxsplash engine' },
  {
    name: 'splashpack',
    title: 'Splashpack',
    ending: '.splashpack',
    about: 'A whole pack, without meshes',
    whole: true,
  },
  { name: 'console', title: 'Console level', ending: '.wndc', about: 'For Wend’s fixed-point runtime', whole: true },
  { name: 'c-header', title: 'C header', ending: '.h', about: 'The console level as an array', whole: true },
];

/** Files to download, and the command that matches what the page shows. */
export class Outputs {
  readonly warnings = signal<string[]>([]);
  readonly exports: Exports;
  private readonly stem: string;

  constructor(
    private readonly session: Omit<Session, 'outputs'>,
    effects: Effects,
  ) {
    this.stem = stemOf(session.bakes.source.file);
    const matching = computed(() => this.matchingCommand());
    this.exports = new Exports(session.bakes.engine, session.bakes.jobs, matching);
    effects.on(
      () => matching.value,
      () => (this.warnings.value = []),
    );
  }

  saveSettings() {
    download(`${this.stem}.settings.json`, settingsFile(this.session.bakes.settings.value));
  }

  saveScene() {
    const { trial } = this.session;
    const text = trial.savedText();
    if (text !== null) download(baseName(trial.file), text);
  }

  saveNavmesh() {
    const built = this.session.bakes.built.value;
    if (built) download(`${this.stem}.wend`, built.bytes);
  }

  export(format: Format) {
    const { bakes, trial, isScene } = this.session;
    const name = this.stem + format.ending;
    const fromScene = format.whole && isScene;
    const input = fromScene ? [fileArgument(trial.file)] : this.sizedInput();
    if (fromScene) bakes.engine.write(trial.file, trial.savedText() ?? '');
    // The navmesh in hand gives the same bytes without another bake.
    const inHand = format.whole ? undefined : bakes.built.value?.floor.navmesh;
    const quickInput = inHand === undefined ? input : this.sizedInput(inHand, []);
    const words = (from: string[], to: string) => ['export', ...from, '--format', format.name, '-o', to];
    this.produce(
      name,
      (path) => words(input, path),
      (path) => words(quickInput, path),
    );
  }

  savePicture(extension: 'png' | 'html') {
    const name = `${this.stem}.navmesh.${extension}`;
    const words = this.pictureWords();
    this.produce(
      name,
      (path) => [...words, path],
      (path) => [...words, path, '-o', '/tmp/pictured.wend'],
    );
  }

  private produce(name: string, shown: WordsFor, run: WordsFor) {
    this.exports.produce(name, shown, run, (warnings) => {
      const { bakes } = this.session;
      const statistics = bakes.built.value?.statistics;
      const advice = [...bakes.earlyAdvice.value, ...(statistics?.advice ?? [])].map(({ message }) => message);
      this.warnings.value = warnings.filter((one) => !advice.includes(one) && !statistics?.warnings.includes(one));
    });
  }

  private input(file = this.session.bakes.source.file, settings = this.session.bakes.settings.value) {
    return [fileArgument(file), ...flagsOf(settings, 3)];
  }

  /** For a command that takes one agent size. */
  private sizedInput(file?: string, settings = this.session.bakes.settings.value) {
    return this.input(file, withValue(settings, 'size', this.session.bakes.size.value || null));
  }

  /** All but the picture's name. */
  private pictureWords() {
    const { source, settings, size, stage } = this.session.bakes;
    if (stage.value === null) return ['bake', ...this.sizedInput(), '--preview'];
    const input = this.input(source.file, alone(settings.value, size.value));
    return ['bake', ...input, '--preview-stage', stage.value, '--preview'];
  }

  private matchingCommand() {
    const { bakes, mode, probes, trial } = this.session;
    if (mode.value === 'walk' || mode.value === 'crowd') return ['run', fileArgument(trial.file)];
    const { from, to, method } = probes.request.value;
    if (mode.value === 'path' && from && to) {
      const methodFlags = method === 'fast' ? ['--method', method] : [];
      return ['path', ...this.sizedInput(), `--from=${from.join()}`, `--to=${to.join()}`, ...methodFlags];
    }
    if (bakes.source.baked) return ['info', ...this.input()];
    if (bakes.stage.value === null) return ['bake', ...this.input()];
    return [...this.pictureWords(), fileArgument(`${this.stem}.navmesh.png`)];
  }
}
