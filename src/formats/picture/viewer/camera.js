// A parallel projection that orbits a 3D level, or slides over a 2D one.
import { cornerAt } from './unpack.js';

/** @typedef {import("./unpack.js").Point} Point */

/** @type {(a: Point, b: Point) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(from: Point, way: Point, times: number) => Point} */
const along = (from, way, times) => [from[0] + way[0] * times, from[1] + way[1] * times, from[2] + way[2] * times];

export class Camera {
  yaw = 0;
  pitch = 0;
  /** Pixels a step. */
  scale = 1;
  /** @type {Point} */
  target = [0, 0, 0];
  width = 1;
  height = 1;
  /** It fits the view anew when the window changes, until the user moves it. */
  moved = false;
  #backdrop;

  /** @param {import("./unpack.js").Backdrop} backdrop */
  constructor(backdrop) {
    this.#backdrop = backdrop;
    this.reset();
  }

  /** @returns {[Point, Point, Point]} To the right, up the screen, and to the eye. */
  get axes() {
    const [sin, cos, rise, run] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch), Math.cos(this.pitch)];
    return [
      [cos, 0, -sin],
      [-sin * rise, run, -cos * rise],
      [sin * run, rise, cos * run],
    ];
  }

  /** The diagonal of what is shown. */
  get span() {
    return Math.max(1, Math.hypot(...along(this.#backdrop.high, this.#backdrop.low, -1)));
  }

  reset() {
    const [x, , z] = along(this.#backdrop.high, this.#backdrop.low, -1);
    [this.yaw, this.pitch] = this.#backdrop.flat ? [0, 0] : [x >= z ? 0.45 : 1.12, 0.8];
    this.fit();
  }

  fit() {
    const size = along(this.#backdrop.high, this.#backdrop.low, -1);
    /** @param {Point} way */
    const extent = ([x, y, z]) => Math.max(1, dot(size, [Math.abs(x), Math.abs(y), Math.abs(z)]));
    const [right, up] = this.axes;
    const margin = this.#backdrop.flat ? 0.88 : 0.98;
    this.target = along(this.#backdrop.low, size, 0.5);
    this.scale = margin * Math.min(this.width / extent(right), this.height / extent(up));
    this.moved = false;
  }

  /** @type {(across: number, down: number) => void} */
  orbit(across, down) {
    this.yaw -= across / 160;
    this.pitch = Math.max(0, Math.min(Math.PI / 2, this.pitch + down / 160));
    this.moved = true;
  }

  /** @type {(across: number, down: number) => void} */
  pan(across, down) {
    this.target = this.unproject(this.width / 2 - across, this.height / 2 - down);
    this.moved = true;
  }

  /**
   * Keeps what is at a pixel where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = Math.max(20 / this.span, Math.min(4, this.scale * factor));
    const grown = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.width / 2 - x) * grown, (this.height / 2 - y) * grown);
  }

  /** @returns {(point: Point) => Point} To pixels across, pixels down, and steps nearer than the target. */
  projection() {
    const [right, up, eye] = this.axes;
    return (point) => {
      const offset = along(point, this.target, -1);
      const [x, y] = [dot(offset, right) * this.scale, dot(offset, up) * this.scale];
      return [this.width / 2 + x, this.height / 2 - y, dot(offset, eye)];
    };
  }

  /** @type {(x: number, y: number) => Point} */
  unproject(x, y) {
    const [right, up] = this.axes;
    return along(along(this.target, right, (x - this.width / 2) / this.scale), up, (this.height / 2 - y) / this.scale);
  }

  /**
   * The nearest point of the triangles at a pixel, no higher than `cut`.
   * @type {(positions: Float32Array, x: number, y: number, cut: number) => Point | undefined}
   */
  pick(positions, x, y, cut) {
    const [project, start, eye] = [this.projection(), this.unproject(x, y), this.axes[2]];
    /** @type {(p: Point, q: Point) => number} */
    const area = (p, q) => (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
    let nearest = -Infinity;
    for (let i = 0; i < positions.length / 3; i += 3) {
      const [a, b] = [project(cornerAt(positions, i)), project(cornerAt(positions, i + 1))];
      const c = project(cornerAt(positions, i + 2));
      const [u, v, w] = [area(b, c), area(c, a), area(a, b)];
      if (Math.min(u, v, w) < 0 && Math.max(u, v, w) > 0) continue;
      const depth = (u * a[2] + v * b[2] + w * c[2]) / (u + v + w);
      if (depth > nearest && start[1] + eye[1] * depth <= cut) nearest = depth;
    }
    return nearest > -Infinity ? along(start, eye, nearest) : undefined;
  }
}
