// Labels, rulers and the compass, on a 2D canvas over the scene.
import { cornerAt, cssColor, positionsOf } from './unpack.js';

/** @typedef {import("./camera.js").Camera} View */
/** @typedef {import("./unpack.js").Backdrop} Setting */

const quietColor = '#a4adbc';

/**
 * The least of 1, 2 and 5 times a power of ten that is at least `length`.
 * @param {number} length
 */
function roundLength(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([1, 2, 5].find((times) => times * power >= length) ?? 10);
}

/** @param {number} value */
const plain = (value) => String(Number(value.toPrecision(12)));

/** @type {(pen: CanvasRenderingContext2D, camera: View, backdrop: Setting) => void} */
export function drawRulers(pen, camera, { origin, step, yDown }) {
  const project = camera.projection();
  const gap = roundLength((80 / camera.scale) * step);
  const [low, high] = [camera.unproject(0, camera.height), camera.unproject(camera.width, 0)];
  for (const axis of /** @type {const} */ ([0, 1])) {
    const first = Math.ceil((origin[axis] + low[axis] * step) / gap);
    for (let line = first; line * gap < origin[axis] + high[axis] * step; line++) {
      const at = (line * gap - origin[axis]) / step;
      const [x, y] = project([at, at, 0]);
      pen.fillStyle = '#ffffff12';
      if (axis === 0) pen.fillRect(Math.round(x), 0, 1, camera.height);
      else pen.fillRect(0, Math.round(y), camera.width, 1);
      pen.fillStyle = quietColor;
      if (axis === 0) pen.fillText(plain(line * gap), x + 4, camera.height - 10);
      else if (y < camera.height - 20) pen.fillText(plain((yDown ? -line : line) * gap), 6, y - 8);
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, camera: View, backdrop: Setting) => void} */
export function drawCompass(pen, camera, { step }) {
  const [right, up] = camera.axes;
  const [x, y] = [44, camera.height - 44];
  ['#f09687', '#96d796', '#87b4fa'].forEach((color, axis) => {
    const [across, down] = [right[axis] ?? 0, -(up[axis] ?? 0)];
    pen.strokeStyle = pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + 22 * across, y + 22 * down);
    pen.stroke();
    pen.fillText('XYZ'.charAt(axis), x + 31 * across - 4, y + 31 * down);
  });
  const metres = roundLength((60 / camera.scale) * step);
  pen.fillStyle = quietColor;
  pen.fillRect(100, camera.height - 18, (metres / step) * camera.scale, 2);
  pen.fillText(`${plain(metres)} m`, 100, camera.height - 30);
}

/**
 * A label that finds no room keeps only its dot.
 * @type {(pen: CanvasRenderingContext2D, camera: View, all: import("./unpack.js").Shapes[], cut: number) => void}
 */
export function drawLabels(pen, camera, all, cut) {
  const project = camera.projection();
  /** @type {{ left: number, top: number, width: number }[]} */
  const plates = [];
  for (const { labels, texts } of all) {
    const positions = positionsOf(labels);
    texts.forEach((whole, i) => {
      const point = cornerAt(positions, i);
      const [x, y] = project(point);
      if (point[1] > cut || x < 0 || y < 0 || x > camera.width || y > camera.height) return;
      pen.fillStyle = cssColor(labels.colors[i] ?? 0);
      pen.beginPath();
      pen.arc(x, y, 3, 0, 2 * Math.PI);
      pen.fill();
      const text = whole.length > 60 ? `${whole.slice(0, 59)}\u2026` : whole;
      const width = pen.measureText(text).width + 12;
      const left = Math.max(0, Math.min(camera.width - width, Math.round(x - width / 2)));
      const top = [Math.round(y) - 26, Math.round(y) + 7].find((edge) =>
        plates.every((p) => Math.abs(p.top - edge) > 19 || p.left > left + width || left > p.left + p.width),
      );
      if (top === undefined || text === '') return;
      plates.push({ left, top, width });
      pen.fillStyle = '#0e1015d7';
      pen.beginPath();
      pen.roundRect(left, top, width, 19, 4);
      pen.fill();
      pen.fillStyle = '#eceff4';
      pen.fillText(text, left + 6, top + 10);
    });
  }
}
