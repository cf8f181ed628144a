import type { Signal } from '@preact/signals';
import { Button, type Option, Segments } from '../../ui/buttons';
import { Icon, type IconName } from '../../ui/icons';
import { figure } from '../../ui/panels';
import { Legend } from '../../ui/workbench';
import { stageTips } from './catalogue';
import type { Picture } from './picture';
import type { Mode, Session } from './session';

const cutStops = 200;

interface Props {
  session: Session;
  picture: Picture;
}

function Hint({ session: { mode, probes, trial } }: { session: Session }) {
  switch (mode.value) {
    case 'inspect':
      return (
        <>
          Click a region or an object. <kbd>Shift</kbd> picks the object under a region.
        </>
      );
    case 'path':
      if (!probes.request.value.from) return <>Click where the path starts.</>;
      return (
        <>
          Click the goal, or drag either end. <kbd>Shift</kbd> sets the start.
        </>
      );
    case 'walk':
      return (
        <>
          <kbd>WASD</kbd> walk <kbd>Shift</kbd> sprint <kbd>Space</kbd> jump <kbd>E</kbd> use. Click to start elsewhere.
        </>
      );
    case 'crowd':
      if (trial.crowdStart.value) return <>Now click where they should go.</>;
      return (
        <>
          Click to drop in a crowd. <kbd>Shift</kbd> shows how an agent steers.
        </>
      );
  }
}

export function Modes({ session, picture }: Props) {
  const modes: Option<Mode>[] = [
    { value: 'inspect', label: 'Inspect', icon: 'pointer' },
    { value: 'path', label: 'Path', icon: 'path' },
    { value: 'walk', label: 'Walk', icon: 'walk' },
    { value: 'crowd', label: session.isScene ? 'Scene' : 'Crowd', icon: 'crowd' },
  ];
  // A scene cannot have a PlayStation file for its level.
  const { baked, file } = session.bakes.source;
  const offered = baked && !/\.wend$/i.test(file) ? modes.slice(0, 2) : modes;
  const choose = (mode: Mode) => {
    session.mode.value = mode;
    if (mode !== 'walk') return;
    session.trial.player.paused.value = false;
    picture.viewport.element.focus();
  };
  return (
    <>
      <Segments label="Tool" options={offered} value={session.mode.value} onChange={choose} />
      <p class="hint">
        <Hint session={session} />
      </p>
    </>
  );
}

export function ViewButtons({ picture }: { picture: Picture }) {
  const toggle = (icon: IconName, label: string, state: Signal<boolean>) => (
    <Button quiet icon={icon} label={label} pressed={state.value} onClick={() => (state.value = !state.value)} />
  );
  return (
    <div class="floating row" role="group" aria-label="View">
      {toggle('cube', 'Show the level', picture.levelShown)}
      {toggle('eye', 'See through walls', picture.seeThrough)}
      {toggle('label', 'Show labels', picture.labelsShown)}
      <hr />
      <Button quiet icon="top" label="Look from above" onClick={() => picture.viewport.frameAll('top')} />
      <Button quiet icon="frame" label="Frame all" onClick={() => picture.viewport.frameAll('corner')} />
    </div>
  );
}

export function HeightCut({ picture: { bounds, cut } }: { picture: Picture }) {
  if (!bounds.value) return null;
  const [low, high] = [bounds.value.min[1], bounds.value.max[1]];
  const stop =
    cut.value === null || high === low ? cutStops : Math.round((cutStops * (cut.value - low)) / (high - low));
  const text = cut.value === null ? 'off' : `${figure(cut.value, 1)} m`;
  return (
    <label class="floating height-cut" title="Height cut: hides all that is higher">
      <Icon name="cut" />
      <input
        type="range"
        aria-label="Height cut"
        aria-valuetext={text}
        min={1}
        max={cutStops}
        value={stop}
        style={{ '--filled': `${(100 * stop) / cutStops}%` }}
        onInput={({ currentTarget: { valueAsNumber: chosen } }) =>
          (cut.value = chosen === cutStops ? null : low + ((high - low) * chosen) / cutStops)
        }
      />
      <small>{text}</small>
    </label>
  );
}

export function Stages({ session: { bakes, mode }, picture }: Props) {
  const options = bakes.table.stages.map((stage) => ({ value: stage, label: stage, tip: stageTips[stage] }));
  const offered = !bakes.source.baked && (mode.value === 'inspect' || mode.value === 'path');
  const stage = bakes.stage.value;
  return (
    <>
      {offered && stage !== null && <p class="hint">{stageTips[stage]}</p>}
      <Legend entries={picture.legend.value} />
      {offered && (
        <div class="stages">
          <Segments
            label="Stage"
            options={[...options, { value: '', label: 'navmesh', tip: 'The finished navmesh' }]}
            value={stage ?? ''}
            onChange={(chosen) => bakes.showStage(chosen || null)}
          />
        </div>
      )}
    </>
  );
}
