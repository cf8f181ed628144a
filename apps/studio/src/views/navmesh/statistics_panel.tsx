import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { boxRound } from '../../render/shapes';
import { type Setting, withValue } from '../../settings/settings';
import { Button, Link } from '../../ui/buttons';
import { Icon } from '../../ui/icons';
import { Card, Facts, figure, Foldout, Notice, Section } from '../../ui/panels';
import type { Bakes } from './bakes';
import type { Picture } from './picture';
import type { Budget, Statistics } from './replies';
import type { Session } from './session';

const regionsAtATime = 50;

function Tile({ label, value, budget = 'ok' }: { label: string; value: number; budget?: Budget }) {
  return (
    <div class={`tile ${budget}`}>
      <output aria-label={label} aria-live="off">
        {figure(value)}
      </output>
      <span>{label}</span>
      {budget !== 'ok' && (
        <em>
          <Icon name={budget === 'critical' ? 'error' : 'warning'} />
          {budget}
        </em>
      )}
    </div>
  );
}

function Figures({ statistics }: { statistics: Statistics }) {
  const { budget, console_bytes, jumps, drops, plane_error } = statistics;
  return (
    <>
      <div class="tiles">
        <Tile label="Regions" value={statistics.regions} budget={budget.regions} />
        <Tile label="Nav block bytes" value={statistics.nav_block_bytes} budget={budget.nav_block_bytes} />
      </div>
      <Facts
        rows={{
          Portals: figure(statistics.portals),
          Islands: figure(statistics.islands),
          'Jumps, drops': jumps + drops > 0 ? `${figure(jumps)}, ${figure(drops)}` : null,
          Area: `${figure(statistics.area, 1)} m²`,
          'Console level': console_bytes === null ? 'past its limits' : `${figure(console_bytes)} bytes`,
          'Worst plane error': `${figure(plane_error.max, 3)} m`,
          'Over the limit': plane_error.over_limit.length > 0 ? figure(plane_error.over_limit.length) : null,
        }}
      />
    </>
  );
}

export function StatisticsPanel({ bakes }: { bakes: Bakes }) {
  const statistics = bakes.built.value?.statistics;
  const stale = !bakes.fresh.value && (bakes.jobs.busy.value === null || !bakes.live.value);
  const time = statistics?.seconds !== undefined && `built in ${figure(statistics.seconds, 2)} s`;
  return (
    <Section title="Statistics" note={statistics && (stale ? <mark>out of date</mark> : time)}>
      {statistics ? <Figures statistics={statistics} /> : <p class="hint">Build to see the navmesh and its figures.</p>}
    </Section>
  );
}

/** The setting that a piece of advice suggests, if it gives a value too. */
function suggestion(message: string) {
  const [, flag, value] = /pass --([a-z-]+) (\d+(?:\.\d+)?|z)\b/.exec(message) ?? [];
  return flag && value
    ? { name: flag.replaceAll('-', '_'), value: value === 'z' ? value : String(Number(value)) }
    : null;
}

export function WarningsPanel({ session: { bakes }, picture }: { session: Session; picture: Picture }) {
  const statistics = bakes.built.value?.statistics;
  const warnings = statistics?.warnings ?? [];
  const advice = [...bakes.earlyAdvice.value, ...(statistics?.advice ?? [])];
  if (warnings.length + advice.length === 0) return null;
  const apply = ({ name, value }: Setting) => bakes.change(withValue(bakes.settings.value, name, value));
  return (
    <Foldout title="Warnings" note={warnings.length + advice.length} open>
      {warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      {advice.map(({ message, place }) => {
        const suggested = suggestion(message);
        return (
          <Notice key={message} kind="info">
            {message}
            {place && <Link onClick={() => picture.flyTo(boxRound(place, 0))}>Show</Link>}
            {suggested && <Link onClick={() => apply(suggested)}>Apply</Link>}
          </Notice>
        );
      })}
    </Foldout>
  );
}

export function RegionCard({ session: { probes } }: { session: Session }) {
  const region = probes.region.value;
  if (!region) return null;
  return (
    <Card title={`Region ${region.index}`} onClose={() => probes.chooseObject(null)}>
      <Facts
        rows={{
          'Plane error': `${figure(region.plane_error, 3)} m${region.over_limit ? ', over the limit' : ''}`,
          Area: `${figure(region.area, 2)} m²`,
          Corners: region.corners,
          Portals: region.portals,
          Island: region.island,
        }}
      />
    </Card>
  );
}

/** The list is one stop for Tab, and the arrows move in it. */
function stepInList(event: KeyboardEvent) {
  const item = (event.target as HTMLElement).parentElement;
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const button = next?.querySelector('button');
  if (!button) return;
  event.preventDefault();
  button.focus();
  button.click();
}

export function RegionList({ session: { bakes, probes }, picture }: { session: Session; picture: Picture }) {
  const shown = useSignal(regionsAtATime);
  const statistics = bakes.built.value?.statistics;
  const worstFirst = useMemo(
    () => [...(statistics?.plane_error.per_region.entries() ?? [])].sort((a, b) => b[1] - a[1]),
    [statistics],
  );
  if (!statistics) return null;
  const limit = statistics.settings.max_plane_error;
  const longest = Math.max(limit, statistics.plane_error.max);
  const over = new Set(statistics.plane_error.over_limit);
  return (
    <Foldout title="Regions by plane error" note={`≤ ${limit} m`} open>
      <ol class="regions" onKeyDown={stepInList}>
        {worstFirst.slice(0, shown.value).map(([index, error], rank) => (
          <li key={index}>
            <button
              type="button"
              aria-label={`Region ${index}, ${figure(error, 3)} m${over.has(index) ? ', over the limit' : ''}`}
              tabIndex={rank === 0 ? 0 : -1}
              aria-current={index === probes.region.value?.index}
              onClick={() => void picture.flyToRegion(index)}
            >
              <span>{index}</span>
              <span class="bar">
                <i
                  class={over.has(index) ? 'over-limit hatched' : ''}
                  style={{ width: `${(100 * error) / longest}%` }}
                />
              </span>
              <span>{figure(error, 3)} m</span>
            </button>
          </li>
        ))}
      </ol>
      {worstFirst.length > shown.value && <Button onClick={() => (shown.value *= 4)}>Show more</Button>}
    </Foldout>
  );
}
