import type { Point } from '../../render/shapes';
import type { Insight } from './replies';

const radius = 100;

const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Ahead is the middle of the disc, and straight behind is its rim. */
function seenAlong(forward: Point) {
  const level = cross(forward, [0, 1, 0]);
  const length = Math.hypot(...level);
  const right: Point = length > 1e-6 ? [level[0] / length, 0, level[2] / length] : [1, 0, 0];
  const up = cross(right, forward);
  return (way: Point) => {
    const [x, y] = [dot(way, right), dot(way, up)];
    const away = (radius * Math.acos(Math.max(-1, Math.min(1, dot(way, forward))))) / Math.PI;
    const turn = Math.hypot(x, y) > 1e-4 ? Math.atan2(y, x) : -Math.PI / 2;
    return { x: away * Math.cos(turn), y: -away * Math.sin(turn) };
  };
}

interface Props {
  insight: Insight;
  /** The interest and the danger that fill the chart. */
  full: [number, number];
}

function Rays({ insight: { receptors, values, decision }, full, limit }: Props & { limit?: number }) {
  const end = ([x, y]: Point, share: number) => ({ x2: x * radius * share, y2: -y * radius * share });
  const rays = (row: 0 | 1, name: string) =>
    receptors.map((way, index) => {
      const value = values[row]?.[index] ?? 0;
      return value > 1e-3 && <line key={index} class={name} {...end(way, value / full[row])} />;
    });
  return (
    <g style={{ '--ray': `${Math.min(9, 150 / receptors.length)}px` }}>
      {receptors.map((way, index) => (
        <line key={index} class="rule-line" {...end(way, 1)} />
      ))}
      {rays(0, 'interest')}
      {rays(1, 'danger')}
      {limit !== undefined && limit > 0 && <circle class="limit" r={Math.min(radius, (radius * limit) / full[1])} />}
      {decision.receptor >= 0 && <line class="decision" marker-end="url(#arrow)" {...end(decision.direction, 1)} />}
    </g>
  );
}

function Dots({ insight: { receptors, values, decision, forward }, full }: Props) {
  const place = seenAlong(forward);
  const widest = Math.min(14, 62 / Math.sqrt(receptors.length));
  const size = (row: 0 | 1, index: number) => widest * Math.sqrt(Math.max(0, values[row]?.[index] ?? 0) / full[row]);
  const chosen = place(decision.direction);
  return (
    <>
      <circle class="rule-line" r={radius / 2} />
      {receptors.map((way, index) => {
        const { x, y } = place(way);
        return (
          <g key={index} transform={`translate(${x} ${y})`}>
            <circle class="receptor" r={1} />
            <circle class="interest" r={size(0, index)} />
            <circle class="danger" r={size(1, index)} />
          </g>
        );
      })}
      {decision.receptor >= 0 && <path class="decision" d={`M${chosen.x - 9} ${chosen.y}h18m-9-9v18`} />}
    </>
  );
}

/** Interest and danger differ in shape as well as in colour: broad and narrow rays, or discs and rings. */
export function ContextMap({ insight, flat, limit }: { insight: Insight; flat: boolean; limit?: number }) {
  // Each has its own scale, since danger can be many times the interest.
  const most = (row: number) => Math.max(1, ...(insight.values[row] ?? []));
  const full: Props['full'] = [most(0), most(1)];
  return (
    <figure class={flat ? 'context-map rays' : 'context-map dots'}>
      <svg viewBox="-116 -116 232 232" role="img" aria-label="Interest and danger for each receptor">
        <marker id="arrow" viewBox="-5 -4 8 8" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M-4-3.5 3 0-4 3.5z" />
        </marker>
        <circle class="rule-line" r={radius} />
        {flat ? <Rays insight={insight} full={full} limit={limit} /> : <Dots insight={insight} full={full} />}
      </svg>
      <figcaption class="hint">
        {flat
          ? `Broad rays are interest, and narrow ones danger.${limit === undefined ? '' : ' The ring is its limit.'}`
          : 'Ahead is the middle, and behind the rim. Discs are interest, and rings danger.'}
      </figcaption>
    </figure>
  );
}
