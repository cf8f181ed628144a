import { useSignal } from '@preact/signals';
import { setKey, typedNumber } from '../../edit/keys';
import { valueOf, withValue } from '../../settings/settings';
import { Button, Link } from '../../ui/buttons';
import { ChoiceField, NumberField, Select, SwitchField, TextBox, TextField } from '../../ui/fields';
import { Facts, figure, Foldout, Section } from '../../ui/panels';
import {
  bakeEntries,
  bodyEntries,
  type Entry,
  fineMovementEntries,
  generateJumps,
  movementEntries,
  roles,
} from './catalogue';
import type { Editor } from './editor';

export const lengthUnit = (editor: Editor) => (editor.levels.value?.summary.y_down ? 'px' : 'u');

function SettingField({ editor, entry }: { editor: Editor; entry: Entry }) {
  const { label, control, unit = '' } = entry;
  const summary = editor.levels.value?.summary;
  const given = editor.givenValue(entry);
  const usual = summary ? entry.usual(summary) : '';
  const value = given ?? String(typeof usual === 'number' ? Number(usual.toPrecision(6)) : usual);
  const isOwn = editor.ownValue(entry) !== undefined;
  const field = {
    label: isOwn ? `${label} (own)` : label,
    tip: isOwn ? `${entry.tip} This agent has a value of its own.` : entry.tip,
    onReset: given === undefined ? undefined : () => editor.setValue(entry, null),
  };
  if (control === 'switch') {
    return (
      <SwitchField
        {...field}
        value={value.toLowerCase() !== 'false'}
        onChange={(on) => editor.setValue(entry, String(on))}
      />
    );
  }
  const scale = unit.startsWith('u') ? editor.tile.value : 1;
  const reach = { min: control.min * scale, max: control.max * scale, step: (control.step ?? 1) * scale };
  const set = (to: string) => editor.setValue(entry, to === '' ? null : to);
  return (
    <NumberField {...field} value={value} unit={unit.replace(/^u/, lengthUnit(editor))} reach={reach} onChange={set} />
  );
}

function Fields({ editor, entries }: { editor: Editor; entries: Entry[] }) {
  return (
    <>
      {entries.map((entry) => (
        <SettingField key={entry.name} editor={editor} entry={entry} />
      ))}
    </>
  );
}

function Costs({ editor }: { editor: Editor }) {
  const tags = editor.tags.value;
  if (tags.length === 0 || !editor.agent.value) return null;
  const set = (tag: string, cost: string) =>
    editor.editAgent((agent) => {
      const costs = { ...agent.costs };
      setKey(costs, tag, cost === '' ? undefined : typedNumber(cost));
      setKey(agent, 'costs', Object.keys(costs).length > 0 ? costs : undefined);
    });
  return (
    <Section title="Cost of tags">
      {tags.map((tag) => {
        const given = new Map(Object.entries(editor.agent.value?.costs ?? {})).get(tag);
        const value = String(given ?? (tag === 'hazard' ? 'impassable' : 1));
        const costs = [...new Set(['0.5', '1', '2', '4', '10', 'impassable', value])];
        return (
          <ChoiceField
            key={tag}
            label={tag}
            tip="What ground with this tag costs this agent, for its length."
            value={value}
            options={costs.map((cost) => ({ value: cost, label: cost === 'impassable' ? cost : `${cost}×` }))}
            onChange={(cost) => set(tag, cost)}
            onReset={given === undefined ? undefined : () => set(tag, '')}
          />
        );
      })}
    </Section>
  );
}

function Roles({ editor }: { editor: Editor }) {
  const role = useSignal('solid');
  const settings = editor.settings.value;
  const taken = editor.levels.value?.summary.taken ?? [];
  const add = (value: string) => editor.editSettings((list) => (value ? [...list, { name: role.value, value }] : list));
  return (
    <Foldout title="Layers and roles">
      <Facts
        rows={Object.fromEntries(taken.map(({ source, role, count }) => [`${source} (${figure(count)})`, role]))}
      />
      <ul class="rows" aria-label="Roles">
        {settings.map(({ name, value }, index) => {
          const known = roles.find((one) => one.value === name);
          const remove = () => editor.editSettings((list) => list.toSpliced(index, 1));
          return (
            known && (
              <li key={index}>
                <code>{value}</code>
                <small>{known.label}</small>
                <Button quiet icon="close" label={`Remove the role of ${value}`} onClick={remove} />
              </li>
            )
          );
        })}
      </ul>
      <div class="row new-role">
        <Select label="Role" value={role.value} options={roles} onChange={(to) => (role.value = to)} />
        <TextBox
          label="Layer, class or object to give the role"
          value=""
          placeholder="Layer, then Enter"
          onChange={add}
        />
      </div>
      <TextField
        label="Levels"
        tip="Of an LDtk project or a Tiled world: the names to read, with commas between. * is any text."
        placeholder="The first world"
        value={valueOf(settings, 'level') ?? ''}
        onChange={(names) => editor.editSettings((list) => withValue(list, 'level', names || null))}
      />
    </Foldout>
  );
}

export function SettingsPanel({ editor }: { editor: Editor }) {
  const names = editor.agentNames.value;
  const isBaked = /\.wend$/i.test(editor.levelFile);
  return (
    <>
      <Section title="Agent">
        {names.length > 1 && (
          <ChoiceField
            label="Chosen agent"
            tip="Whose goal, reach and settings are shown. A click on an agent chooses it too."
            value={String(editor.agentIndex.value)}
            options={names.map((label, index) => ({ value: String(index), label }))}
            onChange={(index) => (editor.chosenAgent.value = Number(index))}
          />
        )}
        <Fields editor={editor} entries={bodyEntries} />
      </Section>
      <Section title="Movement">
        {editor.givenValue(generateJumps)?.toLowerCase() === 'false' && (
          <p class="hint">
            It takes only links that are drawn.{' '}
            <Link onClick={() => editor.setValue(generateJumps, 'true')}>Generate jumps</Link>
          </p>
        )}
        <Fields editor={editor} entries={movementEntries} />
      </Section>
      <Costs editor={editor} />
      <Foldout title="More movement">
        <Fields editor={editor} entries={fineMovementEntries} />
      </Foldout>
      {!isBaked && (
        <>
          <Foldout title="Segments and clearance">
            <Fields editor={editor} entries={bakeEntries} />
          </Foldout>
          <Roles editor={editor} />
        </>
      )}
    </>
  );
}
