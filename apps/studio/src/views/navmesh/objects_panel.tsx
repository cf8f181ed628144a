import { useSignal } from '@preact/signals';
import type { Setting } from '../../settings/settings';
import { Button } from '../../ui/buttons';
import { ChoiceField, Select, TextField } from '../../ui/fields';
import { Card, Facts, figure, Foldout } from '../../ui/panels';
import type { Bakes } from './bakes';
import { roles } from './catalogue';
import type { Picture } from './picture';
import type { LevelObject } from './replies';
import type { Session } from './session';

const mostListed = 60;

const roleLabel = (setting: string) => roles.find((role) => role.value === setting)?.label;

/** Patterns have no escapes, so a star in a name is matched as any one character. */
const patternFor = (object: LevelObject) => object.name.replaceAll('*', '?');

function rulesWithout(settings: Setting[], object: LevelObject) {
  const patternOf = ({ name, value }: Setting) => (name === 'tag_volume' ? value.replace(/=[^=]*$/, '') : value);
  return settings.filter((rule) => !roleLabel(rule.name) || patternOf(rule) !== patternFor(object));
}

function giveRole(bakes: Bakes, object: LevelObject, role: string, tag = '') {
  const tagged = role === 'tag_volume' && (tag !== '' || object.name.includes('='));
  const value = tagged ? `${patternFor(object)}=${tag.replaceAll('=', ' ')}` : patternFor(object);
  bakes.change([...rulesWithout(bakes.settings.value, object), { name: role, value }]);
}

function Rules({ bakes }: { bakes: Bakes }) {
  const settings = bakes.settings.value;
  const rules = settings.filter((setting) => roleLabel(setting.name));
  if (rules.length === 0) return null;
  return (
    <ul class="rows" aria-label="Rules">
      {rules.map((rule, index) => (
        <li key={index}>
          <code>{rule.value}</code>
          <small>{roleLabel(rule.name)}</small>
          <Button
            quiet
            icon="close"
            label={`Remove the rule for ${rule.value}`}
            onClick={() => bakes.change(settings.filter((other) => other !== rule))}
          />
        </li>
      ))}
    </ul>
  );
}

export function ObjectsPanel({ session: { bakes, probes, mode }, picture }: { session: Session; picture: Picture }) {
  const search = useSignal('');
  const objects = bakes.level.value?.objects ?? [];
  const sought = search.value.trim();
  const found = [...objects.entries()].filter(([, object]) => object.name.toLowerCase().includes(sought.toLowerCase()));
  const show = (index: number, object: LevelObject) => {
    mode.value = 'inspect';
    probes.chooseObject(index);
    if (object.box) picture.flyTo(object.box);
  };
  const giveAll = (role: string) => bakes.change([...bakes.settings.value, { name: role, value: `*${sought}*` }]);
  return (
    <Foldout title="Objects" note={figure(objects.length)}>
      <input
        type="search"
        aria-label="Find objects"
        placeholder="Find by name"
        value={search.value}
        onInput={(event) => (search.value = event.currentTarget.value)}
      />
      {sought !== '' && found.length > 1 && (
        <Select
          label="Role of all found"
          value=""
          options={[{ value: '', label: `Give all ${found.length} a role…` }, ...roles]}
          onChange={giveAll}
        />
      )}
      <ul class="rows" aria-label="Objects">
        {found.slice(0, mostListed).map(([index, object]) => (
          <li key={index} aria-current={index === probes.objectIndex.value}>
            <button type="button" class="name" title={object.name} onClick={() => show(index, object)}>
              {object.name}
            </button>
            <Select
              label={`Role of ${object.name}`}
              value={object.role}
              options={roles}
              onChange={(role) => giveRole(bakes, object, role)}
            />
          </li>
        ))}
      </ul>
      {found.length > mostListed && <p class="hint">Search to see the other {figure(found.length - mostListed)}.</p>}
      <Rules bakes={bakes} />
    </Foldout>
  );
}

/** The object that is chosen. */
export function ObjectCard({ session: { bakes, probes } }: { session: Session }) {
  const object = bakes.level.value?.objects[probes.objectIndex.value ?? -1];
  if (!object) return null;
  const others = rulesWithout(bakes.settings.value, object);
  const hasRule = others.length < bakes.settings.value.length;
  return (
    <Card title={object.name} onClose={() => probes.chooseObject(null)}>
      <Facts rows={{ Triangles: figure(object.triangles) }} />
      <ChoiceField
        label="Role"
        tip="Baked and static objects make the navmesh, and colliders block characters. The others only mark a box."
        value={object.role}
        options={roles}
        onChange={(role) => giveRole(bakes, object, role)}
        onReset={hasRule ? () => bakes.change(others) : undefined}
      />
      {object.role === 'tag_volume' && (
        <TextField
          label="Tag"
          tip="Agents can give a tag a cost, and a script can block it."
          value={object.tag}
          placeholder="Its name"
          onChange={(tag) => giveRole(bakes, object, object.role, tag)}
        />
      )}
    </Card>
  );
}
