import { useSignal } from '@preact/signals';
import { EventLog, Transport } from '../../play/controls';
import type { Point } from '../../render/shapes';
import { Button, Link } from '../../ui/buttons';
import { ChoiceField, NumberField, TextField } from '../../ui/fields';
import { Facts, figure, Notice, Section } from '../../ui/panels';
import type { Probes } from './probes';
import type { Trial } from './trial';

const mostInCrowd = 5000;

const brief = (point: Point) => point.map((value) => figure(value)).join(', ');

function PointField({
  label,
  point,
  onChange,
}: {
  label: string;
  point: Point | null;
  onChange: (point: Point | null) => void;
}) {
  const refused = useSignal<string | null>(null);
  const parse = (text: string) => {
    const numbers = text.split(/\s*,\s*|\s+/).map((part) => (part === '' ? NaN : Number(part)));
    const valid = numbers.length === 3 && numbers.every((value) => Math.abs(value) <= 1e9);
    refused.value = valid || text === '' ? null : text;
    if (refused.value === null) onChange(valid ? (numbers as Point) : null);
  };
  return (
    <>
      <TextField
        label={label}
        tip="Where the agent’s feet are, in metres, with Y up."
        placeholder="X, Y, Z"
        value={point?.join(', ') ?? ''}
        onChange={parse}
      />
      {refused.value !== null && (
        <Notice kind="error" onDismiss={() => (refused.value = null)}>
          {label} is “{refused.value}”; give X,Y,Z in metres, with a point for decimals: 1.5,0,-2
        </Notice>
      )}
    </>
  );
}

export function PathPanel({ probes }: { probes: Probes }) {
  const { from, to, method } = probes.request.value;
  const path = probes.path.value;
  const clear = (from ?? to) && <Link onClick={() => probes.changePath({ from: null, to: null })}>Clear path</Link>;
  return (
    <Section title="Path" note={clear}>
      <PointField label="From" point={from} onChange={(point) => probes.changePath({ from: point })} />
      <PointField label="To" point={to} onChange={(point) => probes.changePath({ to: point })} />
      <ChoiceField
        label="Method"
        tip="Shortest is exact. Fast weighs tags’ costs, and may be a little long."
        value={method}
        options={[
          { value: 'shortest', label: 'Shortest' },
          { value: 'fast', label: 'Fast' },
        ]}
        onChange={(chosen) => probes.changePath({ method: chosen })}
      />
      <div role="status">
        {path && (
          <Facts
            rows={{
              Status: path.status,
              Length: path.status === 'none' ? null : `${figure(path.length, 3)} m`,
              Links: path.links.join(', ') || null,
            }}
          />
        )}
        {path && path.status !== 'complete' && <Notice kind="warning">{path.reason}</Notice>}
      </div>
    </Section>
  );
}

function WalkerFacts({ trial }: { trial: Trial }) {
  const walker = trial.walker.value;
  return (
    walker && (
      <Facts
        rows={{ Position: walker.position.map((value) => figure(value, 1)).join(', '), 'Can use': walker.usable }}
      />
    )
  );
}

function Playback({ trial }: { trial: Trial }) {
  const fault = trial.player.fault.value;
  return (
    <>
      <Transport player={trial.player} onRestart={() => trial.restart()} />
      {fault !== null && <Notice kind="error">{fault}</Notice>}
      {trial.player.info.value?.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

export function WalkPanel({ trial }: { trial: Trial }) {
  const reset = trial.start.value && <Link onClick={() => (trial.start.value = null)}>Back to the spawn</Link>;
  return (
    <Section title="Walk" note={reset}>
      <Playback trial={trial} />
      <WalkerFacts trial={trial} />
    </Section>
  );
}

function CrowdFacts({ trial }: { trial: Trial }) {
  const totals = trial.player.frame.value?.crowd;
  if (!totals?.count) return null;
  return (
    <Facts
      rows={{
        Agents: figure(totals.count),
        Arrived: `${figure(totals.arrived)} of ${figure(totals.sent)}`,
        Overlaps: figure(totals.overlaps),
        'Context map of': trial.insight.value && trial.watched.value,
      }}
    />
  );
}

export function CrowdPanel({ trial, title }: { trial: Trial; title: string }) {
  const crowds = trial.crowds.value;
  const setSize = (text: string) =>
    (trial.crowdSize.value = Math.min(Math.max(Math.round(Number(text)) || 1, 1), mostInCrowd));
  return (
    <Section title={title}>
      <Playback trial={trial} />
      <NumberField
        label="Next crowd"
        unit="agents"
        tip={`How many to drop in, up to ${figure(mostInCrowd)}.`}
        value={String(trial.crowdSize.value)}
        reach={{ min: 2, max: 500 }}
        onChange={setSize}
      />
      <ul class="rows" aria-label="Crowds">
        {crowds.map((crowd, index) => (
          <li key={index}>
            <span class="name">
              {crowd.count} from ({brief(crowd.from)}) to ({brief(crowd.to)})
            </span>
            <Button
              quiet
              icon="close"
              label={`Remove crowd ${index + 1}`}
              onClick={() => (trial.crowds.value = crowds.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
      <CrowdFacts trial={trial} />
    </Section>
  );
}

export function EventsPanel({ trial }: { trial: Trial }) {
  return (
    <Section title="Events">
      <EventLog player={trial.player} />
    </Section>
  );
}
