// Reads what page.cpp and page_shapes.cpp write.

/** @typedef {[number, number, number]} Point Lattice steps from the page's origin, unless it says otherwise. */
/**
 * Triangles, lines or labels. A colour is four bytes: red, green, blue and alpha.
 * @typedef {{ axes: Int32Array[], corners: Int32Array, colors: Int32Array }} Kind
 */
/** @typedef {{ triangles: Kind, lines: Kind, widths: Int32Array, labels: Kind, texts: string[] }} Shapes */
/** @typedef {{ shapes: Shapes, log: string[] }} Frame */
/** @typedef {ReturnType<typeof readBackdrop>} Backdrop */

export class NumberReader {
  #at = 0;
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {Element | null | undefined} block */
  static async of(block) {
    if (!block) throw new Error('The file is cut short; write or copy it again.');
    const text = atob(block.textContent);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    if (packed.length === 0) return new NumberReader(packed);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new NumberReader(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  get done() {
    return this.#at >= this.#bytes.length;
  }

  count() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#at++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  whole() {
    const folded = this.count();
    return (folded >>> 1) ^ -(folded & 1);
  }

  real() {
    return new DataView(this.#bytes.buffer).getFloat64((this.#at += 8) - 8, true);
  }

  text() {
    const length = this.count();
    return new TextDecoder().decode(this.#bytes.subarray(this.#at, (this.#at += length)));
  }

  column() {
    const values = new Int32Array(this.count());
    for (let i = 0; i < values.length; i++) {
      i += this.count();
      if (i < values.length) values[i] = this.whole();
    }
    return values;
  }
}

/** @type {(reader: NumberReader, last?: Int32Array) => Int32Array} */
const readChanges = (reader, last) => reader.column().map((value, i) => value ^ (last?.[i] ?? 0));

/** @type {(reader: NumberReader, last?: Kind) => Kind} */
function readKind(reader, last) {
  const axes = [0, 1, 2].map((axis) => {
    const values = reader.column();
    const before = last?.axes[axis] ?? new Int32Array();
    for (let i = 0, place = 0, was = 0; i < values.length; i++) {
      const is = before[i] ?? was;
      values[i] = place += (values[i] ?? 0) + is - was;
      was = is;
    }
    return values;
  });
  return { axes, corners: readChanges(reader, last?.corners), colors: readChanges(reader, last?.colors) };
}

/** @type {(reader: NumberReader, last?: Shapes) => Shapes} */
function readShapes(reader, last) {
  const triangles = readKind(reader, last?.triangles);
  const lines = readKind(reader, last?.lines);
  const widths = readChanges(reader, last?.widths);
  const labels = readKind(reader, last?.labels);
  return { triangles, lines, widths, labels, texts: Array.from(labels.colors, () => reader.text()) };
}

/** @param {NumberReader} reader */
export function readBackdrop(reader) {
  /** @type {() => Point} */
  const point = () => [reader.real(), reader.real(), reader.real()];
  const heading = { title: reader.text(), caption: reader.text(), flat: !!reader.count(), yDown: !!reader.count() };
  const step = reader.real();
  const origin = point();
  /** @type {(world: Point) => Point} */
  const local = ([x, y, z]) => [(x - origin[0]) / step, (y - origin[1]) / step, (z - origin[2]) / step];
  return {
    ...heading,
    step,
    origin,
    low: local(point()),
    high: local(point()),
    legend: Array.from({ length: reader.count() }, () => ({ text: reader.text(), color: reader.whole() })),
    level: readShapes(reader),
    shapes: readShapes(reader),
    highlights: readShapes(reader),
  };
}

/** @param {NumberReader} reader */
export function readReel(reader) {
  /** @type {Frame[]} */
  const frames = [];
  while (!reader.done) {
    const shapes = readShapes(reader, frames.at(-1)?.shapes);
    frames.push({ shapes, log: Array.from({ length: reader.count() }, () => reader.text()) });
  }
  return frames;
}

/** @param {NumberReader} reader */
export function readTimeline(reader) {
  const moments = [];
  for (let reel = 0; !reader.done; reel++) {
    for (let frame = 0, frames = reader.count(); frame < frames; frame++) {
      moments.push({ seconds: reader.real(), reel, frame });
    }
  }
  return moments;
}

/**
 * Three numbers for each corner.
 * @param {Kind} kind
 */
export function positionsOf({ axes, corners }) {
  const positions = new Float32Array(corners.length * 3);
  axes.forEach((values, axis) => {
    for (let i = 0, next = 0; i < corners.length; i++) {
      const back = corners[i] ?? 0;
      positions[3 * i + axis] = values[back === 0 ? next++ : next - back] ?? 0;
    }
  });
  return positions;
}

/** @type {(positions: Float32Array, corner: number) => Point} */
export const cornerAt = (positions, corner) => [
  positions[3 * corner] ?? 0,
  positions[3 * corner + 1] ?? 0,
  positions[3 * corner + 2] ?? 0,
];

/** @param {number} color */
export const cssColor = (color) => `rgb(${color & 255} ${(color >> 8) & 255} ${(color >> 16) & 255})`;
