import { cssColor, type Label, type Point } from './shapes';

const mostLabels = 120;
const longestText = 40;
const height = 18;
const padding = 6;
const dotRadius = 3;

export interface ScreenPoint {
  /** CSS pixels from the viewport's top left. */
  x: number;
  y: number;
}

/** Earlier labels win. One that finds no room keeps only its dot. */
export function drawLabels(
  context: CanvasRenderingContext2D,
  labels: readonly Label[],
  toScreen: (point: Point) => ScreenPoint | null,
) {
  context.font = `500 11px ${getComputedStyle(document.body).fontFamily}`;
  context.textBaseline = 'middle';
  context.strokeStyle = '#0d1016';
  const taken: { left: number; top: number; width: number }[] = [];
  for (const label of labels) {
    const at = toScreen(label.position);
    if (!at) continue;
    if (!label.below) {
      context.fillStyle = cssColor(label.color);
      context.beginPath();
      context.arc(at.x, at.y, dotRadius, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
    if (taken.length >= mostLabels) continue;

    const text = label.text.length > longestText ? `${label.text.slice(0, longestText)}…` : label.text;
    const width = context.measureText(text).width + 2 * padding;
    const left = Math.round(at.x - width / 2);
    const top = Math.round(label.below ? at.y + 3 * dotRadius : at.y - height - 2 * dotRadius);
    const crowds = (other: (typeof taken)[number]) =>
      Math.abs(other.top - top) < height && left < other.left + other.width && other.left < left + width;
    if (taken.some(crowds)) continue;
    taken.push({ left, top, width });
    context.fillStyle = 'rgb(13 16 22 / 85%)';
    context.beginPath();
    context.roundRect(left, top, width, height, 4);
    context.fill();
    context.fillStyle = '#eef1f7';
    context.fillText(text, left + padding, top + height / 2 + 0.5);
  }
}
