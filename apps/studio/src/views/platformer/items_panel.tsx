import { setKey, typedNumber } from '../../edit/keys';
import { cssColor } from '../../render/shapes';
import { Button } from '../../ui/buttons';
import { ChoiceField, NumberField, SwitchField, TextField } from '../../ui/fields';
import { Section } from '../../ui/panels';
import { type Item, platformFile, platformSize, sameItem, type Spot } from './design';
import type { Editor } from './editor';
import { type Handle, itemColors } from './handles';
import { lengthUnit } from './settings_panel';

interface Props {
  editor: Editor;
  index: number;
}

const linkKinds = ['jump', 'fall', 'walk', 'climb', 'elevator', 'teleport', 'custom'];
const waitReach = { min: 0, max: 5, step: 0.25 };

const tagsIn = (text: string) =>
  text
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);

export function SpotField({ label, spot, onChange }: { label: string; spot?: Spot; onChange: (to: Spot) => void }) {
  const set = (text: string) => {
    const [x = NaN, y = NaN, ...rest] = text
      .split(/[,;\s]+/)
      .filter(Boolean)
      .map(Number);
    if (Number.isFinite(x + y) && rest.length === 0) onChange([x, y]);
  };
  const tip = 'Two numbers, x and y, in the level’s own coordinates.';
  return <TextField label={label} tip={tip} placeholder="x, y" value={spot?.join(', ') ?? ''} onChange={set} />;
}

function LinkFields({ editor, index }: Props) {
  const link = editor.scene.value.links?.[index];
  const set = (key: string, value: unknown) =>
    editor.editScene(({ links }) => setKey(links?.[index] ?? {}, key, value));
  const numberField = (key: string, label: string, placeholder: string, tip: string) => (
    <TextField
      {...{ label, placeholder, tip }}
      value={String((link?.[key] as number | undefined) ?? '')}
      onChange={(text) => set(key, text === '' ? undefined : typedNumber(text))}
    />
  );
  return (
    <>
      <ChoiceField
        label="Kind"
        tip="How an agent crosses it."
        value={link?.kind ?? 'jump'}
        options={linkKinds.map((kind) => ({ value: kind, label: kind }))}
        onChange={(kind) => set('kind', kind)}
      />
      <SwitchField
        label="Enabled"
        value={link?.enabled !== false}
        onChange={(on) => set('enabled', on ? undefined : false)}
      />
      <SwitchField
        label="One way"
        tip="Only from an earlier point to a later one."
        value={link?.one_way === true}
        onChange={(on) => set('one_way', on || undefined)}
      />
      {numberField('cost', 'Link cost', 'Its length', 'As a distance. A teleport is free by default.')}
      {numberField('reach', 'Reach', 'Any', 'An agent waits until the two points are this near, as for a lift.')}
      <TextField
        label="Tags"
        tip="With commas between. An agent for which one is impassable keeps off."
        value={link?.tags?.join(', ') ?? ''}
        onChange={(text) => set('tags', tagsIn(text).length > 0 ? tagsIn(text) : undefined)}
      />
    </>
  );
}

function MarkerFields({ editor, index }: Props) {
  const set = (tags: string[]) => editor.editScene(({ markers }) => setKey(markers?.[index] ?? {}, 'tags', tags));
  return (
    <TextField
      label="Tags"
      tip="What it gives the ground inside it, with commas between. Agents keep off hazard, and leap over it."
      value={editor.scene.value.markers?.[index]?.tags.join(', ') ?? ''}
      onChange={(text) => set(tagsIn(text))}
    />
  );
}

function PlatformFields({ editor, index }: Props) {
  const { file = '', route, position: [x = 0, y = 0] = [] } = editor.scene.value.levels[index] ?? {};
  const [tile, unit, size] = [editor.tile.value, lengthUnit(editor), platformSize(file)];
  const set = (key: string, value: unknown) =>
    editor.editScene(({ levels }) => setKey(levels[index] ?? {}, key, value), key);
  const setWidth = (text: string) => {
    const wider = size && platformFile([Number(text), size[1]]);
    if (wider && Number(text) > 0 && platformSize(wider)) set('file', wider);
  };
  return (
    <>
      {size && (
        <NumberField
          label="Platform width"
          unit={unit}
          value={String(size[0])}
          reach={{ min: tile, max: 10 * tile, step: tile / 2 }}
          onChange={setWidth}
        />
      )}
      <SwitchField
        label="Moves"
        tip="Jumps on to it and off it are timed to its route."
        value={route !== undefined}
        onChange={(on) => set('route', on ? { stops: [{ position: [x + 4 * tile, y] }], wait: 1 } : undefined)}
      />
      {route && (
        <>
          <NumberField
            label="Platform speed"
            unit={`${unit}/s`}
            value={String(route.speed ?? 2 * tile)}
            reach={{ min: tile / 4, max: 8 * tile, step: tile / 4 }}
            onChange={(text) => set('route', { ...route, speed: typedNumber(text) })}
          />
          <NumberField
            label="Wait at stops"
            unit="s"
            value={String(route.wait ?? 0)}
            reach={waitReach}
            onChange={(text) => set('route', { ...route, wait: typedNumber(text) })}
          />
        </>
      )}
    </>
  );
}

function ItemFields({ editor, item, handles }: { editor: Editor; item: Item; handles: Handle[] }) {
  const Own = { links: LinkFields, markers: MarkerFields, levels: PlatformFields }[item.list];
  return (
    <div class="item-fields">
      <Own editor={editor} index={item.index} />
      {handles
        .filter((handle) => sameItem(handle.item, item))
        .map((handle) => (
          <SpotField key={handle.title} label={handle.title} spot={handle.spot} onChange={(to) => handle.move(to)} />
        ))}
    </div>
  );
}

export function ItemsPanel({ editor, handles }: { editor: Editor; handles: Handle[] }) {
  const items = editor.items.value;
  const chosen = items.find((item) => sameItem(item, editor.chosenItem.value));
  return (
    <Section title="Placed">
      {items.length === 0 && <p class="hint">Links, clusters, markers and platforms that you place are listed here.</p>}
      {items.map((item) => (
        <div key={`${item.list} ${item.index}`}>
          <ul class="rows">
            <li aria-current={item === chosen}>
              <i class="swatch" style={{ background: cssColor(itemColors[item.list]) }} />
              <button
                type="button"
                class="name"
                aria-expanded={item === chosen}
                onClick={() => (editor.chosenItem.value = item === chosen ? null : item)}
              >
                {item.title}
              </button>
              <small>{item.note}</small>
              <Button quiet icon="close" label={`Remove ${item.title}`} onClick={() => editor.remove(item)} />
            </li>
          </ul>
          {item === chosen && <ItemFields editor={editor} item={item} handles={handles} />}
        </div>
      ))}
    </Section>
  );
}
