import { useSignal } from '@preact/signals';
import { typedNumber } from '../../edit/keys';
import { Button } from '../../ui/buttons';
import { ChoiceField, NumberField, Select, SwitchField, TextField } from '../../ui/fields';
import { Icon } from '../../ui/icons';
import { Foldout, Section } from '../../ui/panels';
import {
  behaviourKinds,
  controllerEntries,
  dangerLimit,
  decisionEntries,
  type Entry,
  processorKinds,
  ruleEntries,
  ruleTitles,
  sensitivity,
} from './catalogue';
import type { Editor, Part } from './editor';
import type { Flight } from './flight';
import type { Rule } from './replies';

interface Props {
  editor: Editor;
  flight: Flight;
}

const mostListed = 500;

const spaced = (word: string) => word.replaceAll('_', ' ');
const titleOf = (kind: string) => ruleTitles[kind] ?? kind.charAt(0).toUpperCase() + kind.slice(1);
const optionsOf = (values: string[], label = spaced) =>
  [...new Set(values)].map((value) => ({ value, label: label(value) }));

function KeyField({ editor, flight, part, entry }: Props & { part: Part; entry: Entry }) {
  const { key, label, tip, control, unit = '', absent } = entry;
  const given = editor.valueOf(part, key) as number | boolean | string | undefined;
  const value = typeof given === 'number' ? String(Number(given.toPrecision(6))) : String(given ?? absent ?? '');
  const set = (to: unknown) => editor.setValue(part, key, to === '' || to === absent ? undefined : to);
  if (control === 'switch') return <SwitchField label={label} tip={tip} value={given === true} onChange={set} />;
  if (control === 'text') return <TextField label={label} tip={tip} value={value} onChange={set} />;
  if (Array.isArray(control)) {
    const options = optionsOf([...control, value]);
    return (
      <ChoiceField label={label} tip={tip} value={value} options={options} onChange={(to) => set(typedNumber(to))} />
    );
  }
  const scale = unit.startsWith('m') ? flight.metre.value : 1;
  return (
    <NumberField
      {...{ label, tip, value }}
      unit={unit.replace(/^m/, flight.lengthUnit.value)}
      reach={{ min: control.min * scale, max: control.max * scale, step: (control.step ?? 1) * scale }}
      onChange={(text) => set(typedNumber(text))}
    />
  );
}

function RuleCard({
  list,
  index,
  rule,
  ...props
}: Props & { list: 'behaviours' | 'processors'; index: number; rule: Rule }) {
  const { editor } = props;
  const firstAvoid = editor.profile.value?.behaviours.findIndex(({ kind }) => kind === 'avoid') ?? -1;
  const open = useSignal(list === 'behaviours' && index === Math.max(firstAvoid, 0));
  const showsAll = useSignal(false);
  const entries = ruleEntries.filter(({ key }) => key in rule);
  const fields = (fine: boolean) =>
    entries
      .filter((entry) => (entry.fine ?? false) === fine)
      .map((entry) => <KeyField key={entry.key} {...props} part={[list, index]} entry={entry} />);
  const title = titleOf(rule.kind);
  const [group, objective] = [rule.group as string | undefined, rule.objective as string | number];
  return (
    <div class="rule" role="group" aria-label={group ? `${title} ${group}` : title}>
      <header>
        <button type="button" aria-expanded={open.value} onClick={() => (open.value = !open.value)}>
          <Icon name="chevron" />
          <strong>{title}</strong>
          <small>{group}</small>
          <em class={`objective-${objective}`}>{objective}</em>
        </button>
        <Button
          quiet
          icon="close"
          label={`Remove ${title}`}
          onClick={() => editor.editList(list, (rules) => rules.splice(index, 1))}
        />
      </header>
      {open.value && (
        <>
          {fields(false)}
          {showsAll.value && fields(true)}
          <button
            type="button"
            class="link"
            aria-expanded={showsAll.value}
            onClick={() => (showsAll.value = !showsAll.value)}
          >
            {showsAll.value ? 'Less' : 'More'}
          </button>
        </>
      )}
    </div>
  );
}

function Rules(props: Props) {
  const { editor } = props;
  const add = (kind: string) =>
    editor.editList(processorKinds.includes(kind) ? 'processors' : 'behaviours', (rules) => rules.push({ kind }));
  const options = [
    { value: '', label: 'Add a behaviour…' },
    ...optionsOf([...behaviourKinds, ...processorKinds], titleOf),
  ];
  return (
    <Section title="Behaviours">
      {(['behaviours', 'processors'] as const).flatMap((list) =>
        (editor.profile.value?.[list] ?? []).map((rule, index) => (
          <RuleCard
            key={`${editor.profileName.value} ${list} ${index} ${rule.kind}`}
            {...props}
            {...{ list, index, rule }}
          />
        )),
      )}
      <AddRule options={options} onAdd={add} />
    </Section>
  );
}

/** With a button, since arrow keys change a closed list's value at each press. */
function AddRule({ options, onAdd }: { options: { value: string; label: string }[]; onAdd: (kind: string) => void }) {
  const kind = useSignal('');
  return (
    <div class="row add-rule">
      <Select label="Behaviour to add" value={kind.value} options={options} onChange={(to) => (kind.value = to)} />
      <Button icon="plus" label="Add the behaviour" disabled={kind.value === ''} onClick={() => onAdd(kind.value)} />
    </div>
  );
}

function SensorField({ editor, flight }: Props) {
  const { shape, count } = (editor.profile.value?.sensor ?? {}) as { shape?: string; count?: number };
  const circles = [8, 12, 16, 24, 32, 64].map((size) => ({ value: `circle ${size}`, label: `Circle of ${size}` }));
  const spheres = [12, 42, 162, 642].map((size, level) => ({
    value: `icosphere ${level}`,
    label: `Sphere of ${size}`,
  }));
  const automatic = flight.flat ? 'circle 16' : 'icosphere 1';
  const value = shape === 'automatic' ? automatic : `${shape ?? ''} ${count ?? 0}`;
  const options = flight.flat ? circles : [...spheres, ...circles];
  const set = (chosen: string) =>
    editor.editProfile((entry) => {
      const [to, size] = chosen.split(' ');
      entry.sensor = { shape: to, count: Number(size), sensitivity: editor.valueOf(['sensor'], 'sensitivity') };
    });
  return (
    <ChoiceField
      label="Receptors"
      tip="The ways that it weighs. More see narrower gaps, and take longer."
      value={value}
      options={
        options.some((option) => option.value === value) ? options : [{ value, label: spaced(shape ?? '') }, ...options]
      }
      onChange={set}
    />
  );
}

function FlyerFields({ editor, flight }: Props) {
  const names = editor.groups.value.flatMap((group) => group.names).slice(0, mostListed);
  const [group, metre] = [editor.group.value, flight.metre.value];
  const speed = group?.speed ?? 5 * metre;
  const setSpeed = (text: string) => {
    const range = /^([\d.]+) *[-–] *([\d.]+)$/.exec(text)?.slice(1).map(Number);
    editor.editGroup('speed', text === '' ? undefined : (range ?? typedNumber(text)));
  };
  return (
    <Section title="Flyer">
      <ChoiceField
        label="Chosen flyer"
        tip="Whose context map and profile are shown. A click on a flyer chooses it too."
        value={editor.chosen.value}
        options={optionsOf([...names, editor.chosen.value], String)}
        onChange={(name) => (editor.chosen.value = name)}
      />
      {group && (
        <>
          <ChoiceField
            label="Profile"
            tip="How its group steers. The settings below change this profile for all who have it."
            value={editor.profileName.value}
            options={optionsOf([...editor.profiles.value.keys()], String)}
            onChange={(name) => editor.editGroup('profile', name)}
          />
          <NumberField
            label="Top speed"
            tip="For its whole group. From a range, such as 7-9, each flyer draws its own at the start."
            unit={`${flight.lengthUnit.value}/s`}
            value={Array.isArray(speed) ? speed.join('-') : String(speed)}
            reach={{ min: 0, max: 20 * metre, step: metre / 4 }}
            onChange={setSpeed}
          />
        </>
      )}
    </Section>
  );
}

export function ProfilePanel(props: Props) {
  const { editor } = props;
  const profile = editor.group.value && editor.profile.value;
  return (
    <>
      <FlyerFields {...props} />
      {profile ? (
        <>
          <Rules {...props} />
          <Foldout title="Sensor and decision">
            <SensorField {...props} />
            <KeyField {...props} part={['sensor']} entry={sensitivity} />
            {profile.objectives.length > 1 && <KeyField {...props} part={['objectives', 1]} entry={dangerLimit} />}
            {decisionEntries.map((entry) => (
              <KeyField key={entry.key} {...props} part={[]} entry={entry} />
            ))}
          </Foldout>
          <Foldout title="Motion">
            {controllerEntries.map((entry) => (
              <KeyField key={entry.key} {...props} part={['controller']} entry={entry} />
            ))}
          </Foldout>
        </>
      ) : (
        !editor.group.value && (
          <Section title="Behaviours">
            <p class="hint">Choose one of the scene’s own flyers to change its profile.</p>
          </Section>
        )
      )}
    </>
  );
}
