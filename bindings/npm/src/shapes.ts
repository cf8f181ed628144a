import type { Label, Rgba, Shapes } from './generated/types.js';

/** For your own renderer, in world space. In 2D, z is 0. Colours are sRGB with straight alpha. */
export interface DebugShapes {
  /** x, y, z and r, g, b, a for each of three corners, which run counter-clockwise from the front. */
  triangles: { positions: Float32Array; colors: Uint8Array };
  /** The same for each of two ends, and one width in pixels. */
  lines: { positions: Float32Array; colors: Uint8Array; widths: Float32Array };
  labels: Label[];
}

function spread(colors: readonly Rgba[], corners: number): Uint8Array {
  const bytes = new Uint8Array(colors.length * corners * 4);
  colors.forEach(({ r, g, b, a }, i) => {
    for (let corner = 0; corner < corners; ++corner) bytes.set([r, g, b, a], (i * corners + corner) * 4);
  });
  return bytes;
}

/** @internal */
export function copyShapes({ triangles, lines, labels }: Shapes): DebugShapes {
  return {
    triangles: {
      positions: triangles.copyVectors(['a', 'b', 'c'], new Float32Array(triangles.count * 9)),
      colors: spread(triangles.field('color'), 3),
    },
    lines: {
      positions: lines.copyVectors(['from', 'to'], new Float32Array(lines.count * 6)),
      colors: spread(lines.field('color'), 2),
      widths: Float32Array.from(lines.field('width')),
    },
    labels: labels.toArray(),
  };
}
