import type { Signal } from '@preact/signals';
import { readScene } from '../../settings/scene_file';
import { type Setting, valueOf } from '../../settings/settings';
import type { Workspace } from '../../shell/view';
import type { Effects } from '../../ui/effects';
import { Bakes, type BudgetRequest, type Source } from './bakes';
import { Outputs } from './outputs';
import { type PathRequest, Probes } from './probes';
import type { SettingsTable } from './replies';
import { Trial } from './trial';

export type Mode = 'inspect' | 'path' | 'walk' | 'crowd';

/** The state of the Navmesh view. */
export interface Session {
  /** What was opened is a scene, and the inspector shows its first level. */
  isScene: boolean;
  mode: Signal<Mode>;
  budget: Signal<BudgetRequest>;
  bakes: Bakes;
  probes: Probes;
  trial: Trial;
  outputs: Outputs;
}

/** The inspector has one switch for `refine` and `no_refine`. */
function tidied(settings: Setting[]) {
  return settings.map((setting) =>
    setting.name === 'no_refine' ? { name: 'refine', value: String(setting.value.toLowerCase() !== 'true') } : setting,
  );
}

async function readSource({ engine, main, project }: Workspace) {
  if (main.kind !== 'scene') {
    const file = project.settings;
    const given = main.kind === 'level' && file !== null;
    const settings = given ? await engine.call<Setting[]>('files.read_settings', { file, dimensions: 3 }) : [];
    const source: Source = { file: main.name, baked: main.kind === 'baked', settings: tidied(settings) };
    return { source, document: null };
  }
  const { document, levels } = await readScene(engine, main.name);
  const first = levels[0];
  if (!first?.file) throw new Error(`${main.name}: it names no level; give "levels": [{"file": "level.glb"}]`);
  const source: Source = { file: first.file, baked: /\.wend$/i.test(first.file), settings: tidied(first.settings) };
  return { source, document };
}

export async function openSession(workspace: Workspace, effects: Effects): Promise<Session> {
  const { source, document } = await readSource(workspace);
  const table = await workspace.engine.call<SettingsTable>('navmesh.settings');
  const settings = workspace.rememberSettings('settings', source.settings);
  const size = workspace.rememberSettings('size', valueOf(source.settings, 'size') ?? '');
  const bakes = new Bakes(workspace.engine, table, source, settings, size);
  const mode = workspace.remember<Mode>('mode', document ? 'crowd' : 'inspect');
  const path = workspace.remember<PathRequest>('path', { from: null, to: null, method: 'shortest' });
  const session = {
    isScene: document !== null,
    mode,
    budget: workspace.remember('budget', { bytes: '8KB', format: 'psx-nav', ceiling: '' }),
    bakes,
    probes: new Probes(bakes, path, effects),
    trial: new Trial(workspace, bakes, document, mode, effects),
  };
  return { ...session, outputs: new Outputs(session, effects) };
}
