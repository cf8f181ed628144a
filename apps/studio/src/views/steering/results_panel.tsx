import { useComputed } from '@preact/signals';
import { EventLog } from '../../play/controls';
import { NumberField } from '../../ui/fields';
import { Facts, figure, Foldout, Section } from '../../ui/panels';
import { ContextMap } from './context_map';
import type { Editor } from './editor';
import type { Flight } from './flight';
import type { Picture } from './picture';

interface Props {
  editor: Editor;
  flight: Flight;
  picture: Picture;
}

function Decision({ editor, flight, picture }: Props) {
  const insight = picture.insight.value;
  if (!insight) return <p class="hint">Click a flyer to see what it makes of its surroundings.</p>;
  const { receptor } = insight.decision;
  const valueIn = (row: number) => figure(insight.values[row]?.[receptor] ?? 0, 2);
  const limit = editor.group.value && editor.valueOf(['objectives', 1], 'at_most');
  return (
    <>
      <ContextMap insight={insight} flat={flight.flat} limit={typeof limit === 'number' ? limit : undefined} />
      <Facts
        rows={{
          Decision: receptor < 0 ? 'to stop' : `receptor ${receptor + 1} of ${insight.receptors.length}`,
          'Its interest, danger': receptor < 0 ? '–' : `${valueIn(0)}, ${valueIn(1)}`,
          Speed: `${figure(insight.speed, 1)} ${flight.lengthUnit.value}/s`,
          Percepts: figure(insight.percepts),
        }}
      />
    </>
  );
}

function Planes({ editor, picture }: Props) {
  const avoids = editor.profile.value?.behaviours.some(({ kind }) => kind === 'avoid');
  const planes = (picture.insight.value?.planes ?? []).toSorted((a, b) => b.strength - a.strength);
  return (
    <Section title="Avoid planes" note={planes.length > 1 && `${planes.length}, strongest first`}>
      <div class="planes">
        {planes.length === 0 && (
          <p class="hint">{avoids ? 'Nothing is within Avoid’s reach.' : 'Its profile has no Avoid.'}</p>
        )}
        {planes.map(({ percept, bend, strength }, index) => (
          <p key={index}>
            <span>{percept}</span>
            <small>bend {figure(bend)}°</small>
            <progress aria-label="Strength" value={Math.min(strength, 1)} />
          </p>
        ))}
      </div>
    </Section>
  );
}

function Totals({ flight }: { flight: Flight }) {
  const totals = useComputed(() => {
    const { count = 0, arrived = 0, overlaps = 0 } = flight.player.frame.value?.flyers ?? {};
    return [count, arrived, overlaps].join();
  });
  const [count, arrived, hits] = totals.value.split(',');
  return (
    <div class="tiles">
      {Object.entries({ Flyers: count, Arrived: arrived, Hits: hits }).map(([label, value]) => (
        <div key={label} class="tile">
          <output aria-label={label} aria-live="off">
            {figure(Number(value))}
          </output>
          <span>{label}</span>
        </div>
      ))}
    </div>
  );
}

export function ResultsPanel(props: Props) {
  const { editor, flight, picture } = props;
  const setRadii = (text: string) => {
    if (Number(text) >= 1 && Number(text) <= 1000) picture.radii.value = Number(text);
  };
  return (
    <>
      <Section title="Context map" note={editor.chosen.value}>
        <Decision {...props} />
      </Section>
      <Planes {...props} />
      <Section title="Statistics">
        <Totals flight={flight} />
      </Section>
      <Foldout title="Drawing">
        <NumberField
          label="Map width"
          tip="How wide the context map is drawn round the flyer."
          unit="radii"
          value={String(picture.radii.value)}
          reach={{ min: 4, max: 40, step: 1 }}
          onChange={setRadii}
        />
      </Foldout>
      <Foldout title="Events" open>
        <EventLog player={flight.player} />
      </Foldout>
    </>
  );
}
