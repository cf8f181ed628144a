import { valueOf } from '../../settings/settings';
import { Button, Link, Segments } from '../../ui/buttons';
import { ChoiceField, SwitchField, TextField } from '../../ui/fields';
import { figure, Foldout, Notice, Section } from '../../ui/panels';
import { AgentPanel, SizeChoice } from './agent_panel';
import { type Bakes, sameSettings } from './bakes';
import {
  advancedEntries,
  type Entry,
  gridEntries,
  importEntries,
  linkEntries,
  linksSwitch,
  presets,
} from './catalogue';
import { ObjectsPanel } from './objects_panel';
import type { Picture } from './picture';
import type { Session } from './session';
import { SettingField } from './setting_field';

function BudgetPanel({ session: { bakes, budget } }: { session: Session }) {
  const request = budget.value;
  const fit = bakes.fit.value;
  if (bakes.sizeNames.value.length > 0) {
    return (
      <Foldout title="Fit to a budget">
        <p class="hint">A budget is for one agent size. Remove the others to fit it.</p>
      </Foldout>
    );
  }
  return (
    <Foldout title="Fit to a budget">
      <TextField
        label="Bytes"
        tip="The most that the navmesh may take, as 8192 or 8KB."
        value={request.bytes}
        onChange={(bytes) => (budget.value = { ...request, bytes })}
      />
      <ChoiceField
        label="Format"
        tip="What must fit. The console level needs about a third of the nav block’s bytes."
        value={request.format}
        options={[
          { value: 'psx-nav', label: 'Nav block' },
          { value: 'console', label: 'Console level' },
        ]}
        onChange={(format) => (budget.value = { ...request, format })}
      />
      <TextField
        label="Plane error ceiling"
        tip="How far, in metres, the max plane error may be raised."
        placeholder="Twice the limit"
        value={request.ceiling}
        onChange={(ceiling) => (budget.value = { ...request, ceiling })}
      />
      <Button disabled={bakes.jobs.busy.value !== null} onClick={() => bakes.fitBudget(budget.value)}>
        Fit
      </Button>
      <div role="status">
        {fit?.fits === false && <Notice kind="warning">{fit.reason}</Notice>}
        {fit?.fits && (
          <Notice kind="info">
            Fits: {figure(fit.bytes)} bytes, within {figure(fit.budget)}. Gave up {fit.given_up.join('; ') || 'nothing'}
            .
          </Notice>
        )}
      </div>
    </Foldout>
  );
}

export function SettingsPanel({ session, picture }: { session: Session; picture: Picture }) {
  const { bakes } = session;
  if (bakes.source.baked) {
    return (
      <Section title="Settings">
        <p class="hint">This file is baked already. Open its level to change the settings.</p>
        <SizeChoice bakes={bakes} />
      </Section>
    );
  }
  const settings = bakes.settings.value;
  const fields = (entries: Entry[]) =>
    entries.map((entry) => <SettingField key={entry.name} bakes={bakes} entry={entry} />);
  const changed = (entries: Entry[]) => {
    const count = entries.filter(({ name }) => valueOf(settings, name) !== undefined).length;
    return count > 0 && `${count} changed`;
  };
  const linksOn = valueOf(settings, linksSwitch.name)?.toLowerCase() === 'true';
  const revert = !sameSettings(settings, bakes.source.settings) && (
    <Link tip="Back to the settings that it was opened with" onClick={() => bakes.change(bakes.source.settings)}>
      Revert all
    </Link>
  );
  return (
    <>
      <Section title="Preset" note={revert}>
        <Segments
          label="Preset"
          options={presets}
          value={bakes.preset}
          onChange={(preset) => bakes.choosePreset(preset)}
        />
      </Section>
      <AgentPanel bakes={bakes} />
      <Section title="Grid">{fields(gridEntries)}</Section>
      <Foldout title="Advanced" note={changed(advancedEntries)}>
        {fields(advancedEntries)}
      </Foldout>
      <Foldout title="Jumps and drops" note={linksOn && 'on'}>
        {fields(linksOn ? [linksSwitch, ...linkEntries] : [linksSwitch])}
      </Foldout>
      <ObjectsPanel session={session} picture={picture} />
      <Foldout title="Axes and units" note={changed(importEntries)}>
        {fields(importEntries)}
      </Foldout>
      <BudgetPanel session={session} />
    </>
  );
}

export function BuildBar({ bakes }: { bakes: Bakes }) {
  const setLive = (on: boolean) => {
    bakes.live.value = on;
    if (on && !bakes.fresh.value) bakes.build();
  };
  return (
    <>
      <Button primary onClick={() => bakes.build()}>
        Build
      </Button>
      <Button disabled={bakes.built.value === null} onClick={() => bakes.clear()}>
        Clear
      </Button>
      <SwitchField label="Live" tip="Builds again as a setting changes." value={bakes.live.value} onChange={setLive} />
    </>
  );
}
