import { valueOf } from '../../settings/settings';
import { Link } from '../../ui/buttons';
import { ChoiceField, NumberField, type Reach, TextField } from '../../ui/fields';
import { Section } from '../../ui/panels';
import type { Bakes } from './bakes';
import { agentEntries, type Entry } from './catalogue';
import { SettingField, tipOf, unitOf } from './setting_field';
import { alone, type Size, sizeKeys, sizesIn, withSizes } from './sizes';

const commonValue = (bakes: Bakes, name: string) =>
  valueOf(bakes.settings.value, name) ?? bakes.presetValue(name) ?? '';

/** Replaces the size that is shown. */
function changeShown(bakes: Bakes, size: Size) {
  const sizes = sizesIn(bakes.settings.value).map((one) => (one.name === bakes.size.value ? size : one));
  bakes.change(withSizes(bakes.settings.value, sizes), size.name);
}

/** It starts twice as wide as the one that is shown, so that the difference can be seen. */
function addSize(bakes: Bakes) {
  const known = sizesIn(bakes.settings.value);
  const sizes = known.length > 0 ? known : [{ name: 'usual', numbers: new Map<string, string>() }];
  const numbers = new Map(sizes.find(({ name }) => name === bakes.size.value)?.numbers);
  numbers.set('radius', String(2 * Number(numbers.get('radius') ?? commonValue(bakes, 'agent_radius'))));
  let number = sizes.length + 1;
  while (sizes.some(({ name }) => name === `size${number}`)) ++number;
  bakes.change(withSizes(bakes.settings.value, [...sizes, { name: `size${number}`, numbers }]), `size${number}`);
}

/** The last one that is left becomes the only agent again. */
function removeShown(bakes: Bakes) {
  const others = sizesIn(bakes.settings.value).filter(({ name }) => name !== bakes.size.value);
  const settings = withSizes(bakes.settings.value, others);
  bakes.change(others.length > 1 ? settings : alone(settings, others[0]?.name ?? ''));
}

function SizeField({ bakes, size, entry }: { bakes: Bakes; size: Size; entry: Entry }) {
  const key = sizeKeys[entry.name] ?? '';
  const common = commonValue(bakes, entry.name);
  const set = (to: string) => {
    const numbers = new Map(size.numbers);
    if (to === '' || to === common) numbers.delete(key);
    else numbers.set(key, to.replace(/[,=]/g, ' ')); // Those would split it. The library refuses it as it is.
    changeShown(bakes, { ...size, numbers });
  };
  return (
    <NumberField
      label={entry.label}
      tip={tipOf(bakes, entry)}
      unit={unitOf(bakes, entry)}
      value={size.numbers.get(key) ?? common}
      reach={entry.control as Reach}
      onChange={set}
      onReset={size.numbers.has(key) ? () => set('') : undefined}
    />
  );
}

export function SizeChoice({ bakes }: { bakes: Bakes }) {
  const names = bakes.sizeNames.value;
  if (names.length === 0) return null;
  return (
    <ChoiceField
      label="Size"
      tip="Each size has a navmesh of its own. This one is shown, tried and exported; the .wend file holds them all."
      value={bakes.size.value}
      options={names.map((name) => ({ value: name, label: name }))}
      onChange={(name) => bakes.showSize(name)}
    />
  );
}

export function AgentPanel({ bakes }: { bakes: Bakes }) {
  const size = sizesIn(bakes.settings.value).find(({ name }) => name === bakes.size.value);
  const rename = (typed: string) => {
    const name = typed.replaceAll(':', ' ').trim();
    if (size && name !== '' && !bakes.sizeNames.value.includes(name)) changeShown(bakes, { ...size, name });
  };
  const links = (
    <>
      {size && <Link onClick={() => removeShown(bakes)}>Remove size</Link>}
      <Link tip="Bake for a larger or a smaller character too" onClick={() => addSize(bakes)}>
        Add a size
      </Link>
    </>
  );
  return (
    <Section title="Agent" note={links}>
      <SizeChoice bakes={bakes} />
      {size && (
        <TextField label="Name" tip="What --size and a scene’s agents call it." value={size.name} onChange={rename} />
      )}
      {agentEntries.map((entry) =>
        size ? (
          <SizeField key={entry.name} bakes={bakes} size={size} entry={entry} />
        ) : (
          <SettingField key={entry.name} bakes={bakes} entry={entry} />
        ),
      )}
    </Section>
  );
}
