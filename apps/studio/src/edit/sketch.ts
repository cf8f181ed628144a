import type { Color, Label, LegendEntry, Point, Shapes } from '../render/shapes';

/** Shapes of the page's own, such as handles. */
export class Sketch {
  private readonly lines: { from: Point; to: Point; color: Color; width: number }[] = [];
  private readonly labels: Label[] = [];

  line(from: Point, to: Point, color: Color, width = 1.5) {
    this.lines.push({ from, to, color, width });
  }

  dashes(from: Point, to: Point, color: Color, width = 1.5) {
    const parts = 11;
    const along = (part: number) =>
      from.map((start, axis) => start + (((to[axis] ?? 0) - start) * part) / parts) as Point;
    for (let part = 0; part < parts; part += 2) this.line(along(part), along(part + 1), color, width);
  }

  /** A square of so many pixels. */
  grip(at: Point, color: Color, pixels: number) {
    this.line(at, at, color, pixels);
  }

  label(position: Point, text: string, color: Color, below = false) {
    this.labels.push({ position, text, color, below });
  }

  shapes(): Shapes {
    const origin = this.lines[0]?.from ?? [0, 0, 0];
    const local = (point: Point) => point.map((value, axis) => value - (origin[axis] ?? 0));
    return {
      origin,
      bounds: null,
      corners: new ArrayBuffer(0),
      corner_colors: new ArrayBuffer(0),
      line_ends: new Float32Array(this.lines.flatMap(({ from, to }) => [...local(from), ...local(to)])).buffer,
      line_colors: new Uint8Array(this.lines.flatMap(({ color }) => color)).buffer,
      line_widths: new Float32Array(this.lines.map(({ width }) => width)).buffer,
      labels: this.labels,
      legend: [],
    };
  }
}

/** Each meaning once. */
export function legendOf(...all: (Shapes | null | undefined)[]): LegendEntry[] {
  return [...new Map(all.flatMap((shapes) => shapes?.legend ?? []).map((entry) => [entry.text, entry])).values()];
}
