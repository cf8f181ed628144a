export type Point = [x: number, y: number, z: number];
/** sRGB with straight alpha, each 0 to 255. */
export type Color = [r: number, g: number, b: number, a: number];

export interface Box {
  min: Point;
  max: Point;
}

export interface Label {
  position: Point;
  text: string;
  color: Color;
  /** It names a handle: it has no dot, and goes under its point, where it hides nobody who stands there. */
  below?: boolean;
}

export interface LegendEntry {
  text: string;
  color: Color;
}

/** The library's `DebugShapes`, as the bridge packs them. The buffers' points are relative to `origin`. */
export interface Shapes {
  origin: Point;
  bounds: Box | null;
  /** Three floats for each corner of each triangle, and four bytes. */
  corners: ArrayBuffer;
  corner_colors: ArrayBuffer;
  /** For each line: six floats, four bytes, and a float of pixels. */
  line_ends: ArrayBuffer;
  line_colors: ArrayBuffer;
  line_widths: ArrayBuffer;
  labels: Label[];
  legend: LegendEntry[];
}

export const cssColor = ([r, g, b]: Color) => `rgb(${r} ${g} ${b})`;

/** The library keeps red for what is wrong. It is hatched too, so that it need not be told from green by its hue. */
export const isAlarm = ([r, g, b]: Color) => r > 200 && g < 85 && b < 85;

export function boxRound([x, y, z]: Point, reach: number): Box {
  return { min: [x - reach, y - reach, z - reach], max: [x + reach, y + reach, z + reach] };
}

/** To the millimetre, as the command line spells it. */
export function rounded(point: Point) {
  return point.map((value) => Math.round(value * 1000) / 1000 + 0) as Point;
}

/** Only a label at each point that is given. */
export function pins(points: Record<string, Point | null>, color: Color): Shapes {
  const none = new ArrayBuffer(0);
  const labels = Object.entries(points).flatMap(([text, position]) => (position ? { text, position, color } : []));
  const buffers = { corners: none, corner_colors: none, line_ends: none, line_colors: none, line_widths: none };
  return { origin: [0, 0, 0], bounds: null, ...buffers, labels, legend: [] };
}
