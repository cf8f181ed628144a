import { signal } from '@preact/signals';
import { Exports } from '../../edit/exports';
import { UndoButtons } from '../../edit/undo_buttons';
import { Transport } from '../../play/controls';
import { baseName, download, stemOf } from '../../project/project';
import { readScene } from '../../settings/scene_file';
import { fileArgument } from '../../settings/settings';
import type { View } from '../../shell/view';
import { Button, Menu, MenuItem } from '../../ui/buttons';
import { Effects } from '../../ui/effects';
import { Notice } from '../../ui/panels';
import { Legend, Workbench } from '../../ui/workbench';
import { Editor } from './editor';
import { Flight } from './flight';
import { Picture } from './picture';
import { ProfilePanel } from './profile_panel';
import { ResultsPanel } from './results_panel';
import '../../edit/edit.css';
import './steering.css';

interface Props {
  editor: Editor;
  flight: Flight;
  picture: Picture;
}

function Actions({ editor, flight: { engine, jobs }, exports }: Props & { exports: Exports }) {
  const record = (ending: string) => () => {
    engine.write(editor.file, editor.savedText());
    exports.produce(stemOf(editor.file) + ending, (path) => ['run', fileArgument(editor.file), '--record', path]);
  };
  const busy = jobs.busy.value !== null;
  return (
    <>
      <Button
        tip="For wend run. Keep it beside its levels and scripts"
        onClick={() => download(baseName(editor.file), editor.savedText())}
      >
        Save the scene
      </Button>
      <Menu up primary icon="download" label="Export">
        <MenuItem title="Recording" note=".html" disabled={busy} onClick={record('.html')}>
          The scene from its start, as one page to scrub
        </MenuItem>
        <MenuItem title="Animation" note=".gif" disabled={busy} onClick={record('.gif')}>
          The same as an image. It takes longer
        </MenuItem>
      </Menu>
    </>
  );
}

function ViewButtons({ flight, picture }: Props) {
  return (
    <div class="floating row" role="group" aria-label="View">
      <Button
        quiet
        icon="eye"
        pressed={picture.follows.value}
        tip="Keep the chosen flyer in view"
        onClick={() => picture.toggleFollowing()}
      >
        Follow
      </Button>
      <hr />
      {!flight.flat && (
        <Button quiet icon="top" label="Look from above" onClick={() => picture.viewport.frameAll('top')} />
      )}
      <Button quiet icon="frame" label="Frame all" onClick={() => picture.viewport.frameAll('corner')} />
    </div>
  );
}

function Playback({ flight, picture }: Props) {
  const { loops } = flight;
  return (
    <>
      <Legend entries={picture.legend.value} />
      <div class="floating playback">
        <Transport player={flight.player} onRestart={() => flight.restart()} />
        <Button
          quiet
          pressed={loops.value}
          tip="Start again after the scene’s seconds"
          onClick={() => (loops.value = !loops.value)}
        >
          Loop
        </Button>
      </div>
    </>
  );
}

export const steeringView: View = {
  id: 'steering',
  title: 'Steering',
  headline: 'See why an agent steers the way it does',
  formats: 'A 2D or 3D scene with flyers',
  samples: [
    { title: 'Slalom', blurb: 'Two boats, six rocks and Avoid, in 2D', files: ['slalom.json'] },
    { title: 'Asteroids', blurb: 'Ships cross a drifting field, in 3D', files: ['asteroids.json'] },
    { title: 'Bats', blurb: 'A flock in a cave, and a pet', files: ['bats.json', 'cave.tmx'] },
  ],
  accepts: (file) => file.flyers,

  async open(workspace) {
    const { engine, main } = workspace;
    const { document } = await readScene(engine, main.name);
    await engine.call('scene.load', { file: main.name }); // From here on, its keys are known to be sound.
    const effects = new Effects();
    const editor = new Editor(workspace, document);
    const flight = new Flight(workspace, editor, effects);
    const props = { editor, flight, picture: new Picture(workspace, editor, flight, effects) };
    const exports = new Exports(engine, flight.jobs, signal(['run', fileArgument(editor.file)]));
    return {
      Content: () => (
        <Workbench
          viewport={props.picture.viewport}
          jobs={flight.jobs}
          command={exports.command}
          settings={<ProfilePanel editor={editor} flight={flight} />}
          settingsFooter={<UndoButtons history={editor.history} />}
          results={<ResultsPanel {...props} />}
          actions={<Actions {...props} exports={exports} />}
          topLeft={
            <p class="hint">
              Click a flyer, or press <kbd>[</kbd> <kbd>]</kbd>. <kbd>Space</kbd> pauses, and <kbd>.</kbd> steps.
            </p>
          }
          topRight={<ViewButtons {...props} />}
          bottom={<Playback {...props} />}
          notices={flight.player.fault.value !== null && <Notice kind="error">{flight.player.fault.value}</Notice>}
        />
      ),
      dispose() {
        effects.dispose();
        flight.player.stop();
        props.picture.viewport.dispose();
      },
    };
  },
};
