import { valueOf, withValue } from '../../settings/settings';
import { ChoiceField, NumberField, SwitchField, TextField } from '../../ui/fields';
import { figure } from '../../ui/panels';
import type { Bakes } from './bakes';
import { type Entry, linkEntries, linksSwitch } from './catalogue';

export function tipOf(bakes: Bakes, entry: Entry) {
  const known = bakes.table.numbers[entry.name];
  if (!known) return entry.tip;
  const range = `From ${known.min} to ${figure(known.max)} ${known.unit}.`;
  return [`${known.help}.`, entry.tip, range].filter(Boolean).join(' ');
}

export const unitOf = (bakes: Bakes, entry: Entry) =>
  entry.unit ?? bakes.table.numbers[entry.name]?.unit.replace('degrees', '°');

export function SettingField({ bakes, entry }: { bakes: Bakes; entry: Entry }) {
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
  return <NumberField {...field} value={value} unit={unitOf(bakes, entry)} reach={control} onChange={set} />;
}
