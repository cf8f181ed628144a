import { computed } from '@preact/signals';
import { Exports } from '../../edit/exports';
import { UndoButtons } from '../../edit/undo_buttons';
import { Transport } from '../../play/controls';
import type { View } from '../../shell/view';
import { Button, type Option, Segments } from '../../ui/buttons';
import { Effects } from '../../ui/effects';
import { Notice } from '../../ui/panels';
import { Legend, Workbench } from '../../ui/workbench';
import { Editor } from './editor';
import { Actions, matchingCommand } from './outputs';
import { Picture } from './picture';
import { ResultsPanel } from './results_panel';
import type { Session } from './session';
import { SettingsPanel } from './settings_panel';
import { Stage } from './stage';
import { type ToolName, Tools } from './tools';
import '../../edit/edit.css';
import './platformer.css';

const toolOptions: Option<ToolName>[] = [
  { value: 'goal', label: 'Goal', icon: 'flag', tip: 'Set the goal, and move what is placed (1)' },
  { value: 'link', label: 'Link', icon: 'link', tip: 'Join two places (2)' },
  { value: 'cluster', label: 'Cluster', icon: 'cluster', tip: 'Join many places, each to every other (3)' },
  { value: 'marker', label: 'Marker', icon: 'tag', tip: 'Tag the ground in an area (4)' },
  { value: 'platform', label: 'Platform', icon: 'platform', tip: 'Add a moving platform (5)' },
];

function Hint({ tools }: { tools: Tools }) {
  if (tools.openCluster.value !== null) {
    return (
      <>
        Click to add places. <kbd>Esc</kbd> ends the cluster.
      </>
    );
  }
  if (tools.firstPoint.value) return <>Now click where it leads.</>;
  if (tools.current.value === 'marker') return <>Click the ground to tag.</>;
  if (tools.current.value === 'platform') return <>Click where the platform starts.</>;
  if (tools.current.value !== 'goal') return <>Click the first place.</>;
  return (
    <>
      Click to send the agent, or drag any square. <kbd>Shift</kbd> sets the start.
    </>
  );
}

function Toolbar({ session: { tools, picture } }: { session: Session }) {
  const choose = (tool: ToolName) => {
    tools.choose(tool);
    picture.viewport.element.focus();
  };
  return (
    <>
      <Segments label="Tool" options={toolOptions} value={tools.current.value} onChange={choose} />
      <p class="hint">
        <Hint tools={tools} />
      </p>
    </>
  );
}

function ViewButtons({ picture: { reachShown, clearanceShown, viewport } }: { picture: Picture }) {
  return (
    <div class="floating row" role="group" aria-label="View">
      <Button
        quiet
        icon="eye"
        label="Shade what is out of reach"
        pressed={reachShown.value}
        onClick={() => (reachShown.value = !reachShown.value)}
      />
      <Button
        quiet
        icon="headroom"
        label="Show clearance"
        pressed={clearanceShown.value}
        onClick={() => (clearanceShown.value = !clearanceShown.value)}
      />
      <hr />
      <Button quiet icon="frame" label="Frame all" onClick={() => viewport.frameAll()} />
    </div>
  );
}

function Playback({ session: { stage, picture } }: { session: Session }) {
  return (
    <>
      <Legend entries={picture.legend.value} />
      <div class="floating playback">
        <Transport player={stage.player} onRestart={() => stage.restart()} />
      </div>
    </>
  );
}

export const platformerView: View = {
  id: 'platformer',
  title: 'Platformer',
  headline: 'See where a 2D character can get to',
  formats: 'A Tiled map or world, an LDtk project, a scene, or a baked level',
  samples: [
    { title: 'Jumps', blurb: 'Spikes, gaps and a ferry, with no link drawn', files: ['chase.tmx'] },
    { title: 'The chase', blurb: 'An enemy follows the player', files: ['chase.json', 'chase.tmx'] },
    { title: 'Foundry', blurb: 'A ladder, a lift and a hot floor', files: ['foundry.json', 'foundry.tmx'] },
    {
      title: 'Footsteps',
      blurb: 'A script hears the tags underfoot',
      files: ['footsteps.json', 'footsteps.tmx', 'footsteps.lua'],
    },
  ],
  accepts: (file) => file.dimensions === 2 && !file.flyers,

  async open(workspace) {
    const effects = new Effects();
    const editor = await Editor.open(workspace);
    const stage = new Stage(editor, effects);
    const tools = new Tools(editor, stage);
    const matching = computed(() => matchingCommand(editor));
    const exports = new Exports(editor.engine, stage.jobs, matching);
    const session = { editor, stage, tools, exports, picture: new Picture(editor, stage, tools, effects) };
    return {
      Content: () => (
        <Workbench
          viewport={session.picture.viewport}
          jobs={stage.jobs}
          command={exports.command}
          settings={<SettingsPanel editor={editor} />}
          settingsFooter={<UndoButtons history={editor.history} />}
          results={<ResultsPanel session={session} />}
          actions={<Actions session={session} />}
          topLeft={<Toolbar session={session} />}
          topRight={<ViewButtons picture={session.picture} />}
          bottom={<Playback session={session} />}
          notices={stage.player.fault.value !== null && <Notice kind="error">{stage.player.fault.value}</Notice>}
        />
      ),
      dispose() {
        effects.dispose();
        stage.dispose();
        session.picture.viewport.dispose();
      },
    };
  },
};
