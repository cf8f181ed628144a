import type { View } from '../../shell/view';
import { Menu, MenuItem } from '../../ui/buttons';
import { Effects } from '../../ui/effects';
import { Notice } from '../../ui/panels';
import { Workbench } from '../../ui/workbench';
import { CrowdPanel, EventsPanel, PathPanel, WalkPanel } from './mode_panels';
import { ObjectCard } from './objects_panel';
import { formats } from './outputs';
import { HeightCut, Modes, Stages, ViewButtons } from './overlays';
import { Picture } from './picture';
import { openSession, type Session } from './session';
import { BuildBar, SettingsPanel } from './settings_panel';
import { RegionCard, RegionList, StatisticsPanel, WarningsPanel } from './statistics_panel';

interface Props {
  session: Session;
  picture: Picture;
}

function Results(props: Props) {
  const { mode, probes, trial } = props.session;
  if (mode.value === 'walk' || mode.value === 'crowd') {
    return (
      <>
        {mode.value === 'walk' ? (
          <WalkPanel trial={trial} />
        ) : (
          <CrowdPanel trial={trial} title={props.session.isScene ? 'Scene' : 'Crowd'} />
        )}
        <EventsPanel trial={trial} />
      </>
    );
  }
  return (
    <>
      {mode.value === 'path' && <PathPanel probes={probes} />}
      <StatisticsPanel bakes={props.session.bakes} />
      <WarningsPanel {...props} />
      <RegionList {...props} />
    </>
  );
}

function Actions({ session: { bakes, outputs } }: { session: Session }) {
  const unready = !bakes.fresh.value || bakes.jobs.busy.value !== null;
  return (
    <>
      <Menu up label="Save">
        <MenuItem title="Settings" note=".json" disabled={bakes.source.baked} onClick={() => outputs.saveSettings()}>
          For wend bake --settings
        </MenuItem>
        <MenuItem title="Scene" note=".json" disabled={!bakes.fresh.value} onClick={() => outputs.saveScene()}>
          With its crowds, for wend run. Keep it beside the level
        </MenuItem>
      </Menu>
      <Menu up primary icon="download" label="Export">
        {unready && <p class="hint">Exports need a finished build of these settings.</p>}
        <MenuItem title="Wend navmesh" note=".wend" disabled={unready} onClick={() => outputs.saveNavmesh()}>
          For the library and the command line
        </MenuItem>
        {formats.map((format) => (
          <MenuItem
            key={format.name}
            title={format.title}
            note={format.ending.replace('.navmesh', '')}
            disabled={unready}
            onClick={() => outputs.export(format)}
          >
            {format.about}
          </MenuItem>
        ))}
        <MenuItem
          title="Picture"
          note=".png"
          disabled={unready || bakes.source.baked}
          onClick={() => outputs.savePicture('png')}
        >
          With a plan of each floor
        </MenuItem>
        <MenuItem
          title="Page"
          note=".html"
          disabled={unready || bakes.source.baked}
          onClick={() => outputs.savePicture('html')}
        >
          One file to orbit, with no network
        </MenuItem>
      </Menu>
    </>
  );
}

function ExportWarnings({ session: { outputs } }: { session: Session }) {
  if (outputs.warnings.value.length === 0) return null;
  return (
    <Notice kind="warning" onDismiss={() => (outputs.warnings.value = [])}>
      {outputs.warnings.value.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Notice>
  );
}

function NavmeshBench(props: Props) {
  const { session, picture } = props;
  return (
    <Workbench
      viewport={picture.viewport}
      jobs={session.bakes.jobs}
      command={session.outputs.exports.command}
      settings={<SettingsPanel {...props} />}
      settingsFooter={!session.bakes.source.baked && <BuildBar bakes={session.bakes} />}
      results={<Results {...props} />}
      actions={<Actions session={session} />}
      topLeft={
        <>
          <Modes {...props} />
          {session.mode.value === 'inspect' && <RegionCard session={session} />}
          {session.mode.value === 'inspect' && <ObjectCard session={session} />}
        </>
      }
      topRight={<ViewButtons picture={picture} />}
      right={<HeightCut picture={picture} />}
      bottom={<Stages {...props} />}
      notices={<ExportWarnings session={session} />}
    />
  );
}

export const navmeshView: View = {
  id: 'navmesh',
  title: 'Navmesh',
  headline: 'Bake a 3D level, then walk it',
  formats: 'OBJ, glTF, GLB, a scene, or a baked navmesh',
  samples: [
    { title: 'The keep', blurb: 'Rooms, stairs, a bridge and hills', files: ['keep.glb'] },
    {
      title: 'Gatehouse',
      blurb: 'A trigger opens a door for a guard',
      files: ['gatehouse.json', 'gatehouse.obj', 'gatehouse.lua'],
    },
    { title: 'Three crowds', blurb: 'Sixty agents cross the keep', files: ['crowd.json', 'keep.glb'] },
    { title: 'Crate', blurb: 'Two sizes, and a doorway that closes', files: ['crate.json', 'storeroom.obj'] },
    { title: 'Lift', blurb: 'A navmesh that moves, with a rider', files: ['lift.json', 'terrace.obj', 'lift.obj'] },
  ],
  accepts: (file) => file.dimensions === 3 && !file.flyers,

  async open(workspace) {
    const effects = new Effects();
    const session = await openSession(workspace, effects);
    const picture = new Picture(session, effects);
    session.bakes.build();
    return {
      Content: () => <NavmeshBench session={session} picture={picture} />,
      dispose() {
        effects.dispose();
        session.trial.player.stop();
        picture.viewport.dispose();
      },
    };
  },
};
