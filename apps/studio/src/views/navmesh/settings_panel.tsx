import { valueOf, withValue } from '../../settings/settings';
import { Button, Link, Segments } from '../../ui/buttons';
import { ChoiceField, NumberField, SwitchField, TextField } from '../../ui/fields';
import { figure, Foldout, Notice, Section } from '../../ui/panels';
import { type Bakes, sameSettings } from './bakes';
import {
  advancedEntries,
  agentEntries,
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

function tipOf(bakes: Bakes, entry: Entry) {
  const known = bakes.table.numbers[entry.name];
  if (!known) return entry.tip;
  const range = `From ${known.min} to ${figure(known.max)} ${known.unit}.`;
  return [`${known.help}.`, entry.tip, range].filter(Boolean).join(' ');
}

function SettingField({ bakes, entry }: { bakes: Bakes; entry: Entry }) {
  const { name, label, control } = entry;
  const usual = bakes.presetValue(name) ?? entry.fallback ?? '';
  const value = valueOf(bakes.settings.value, name) ?? usual;
  const set = (to: string) => {
    let settings = withValue(bakes.settings.value, name, to === usual || to === '' ? null : to);
    // Those are errors without it.
    if (entry === linksSwitch) settings = settings.filter((one) => !linkEntries.some((link) => link.name === one.name));
    bakes.change(settings);
  };
  const field = { label, tip: tipOf(bakes, entry), onReset: value === usual ? undefined : () => set(usual) };
  if (control === 'switch') {
    return <SwitchField {...field} value={value.toLowerCase() === 'true'} onChange={(on) => set(String(on))} />;
  }
  if (control === 'text') return <TextField {...field} value={value} placeholder="The whole level" onChange={set} />;
  if (Array.isArray(control))
    return <ChoiceField {...field} value={value.toLowerCase()} options={control} onChange={set} />;
  const unit = entry.unit ?? bakes.table.numbers[name]?.unit.replace('degrees', '°');
  return <NumberField {...field} value={value} unit={unit} reach={control} onChange={set} />;
}

function BudgetPanel({ session: { bakes, budget } }: { session: Session }) {
  const request = budget.value;
  const fit = bakes.fit.value;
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
      <Section title="Agent">{fields(agentEntries)}</Section>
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
