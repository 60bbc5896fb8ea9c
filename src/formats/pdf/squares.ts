// Paints the many small shapes of a page, which may be the squares of a QR code.
import { extent, group, greatest } from 'd3-array';
import type { GreyPicture } from '../pictures/qr-search.ts';
import type { Point, Shape } from './drawing.ts';

/** Even with its squares joined, the smallest code has more edges of one square's length than this. */
const MIN_EDGES = 60;
const PIXELS_PER_SQUARE = 3;
const MAX_SIDE = 2000;
const MARGIN_PIXELS = 16;
/** Shapes may overlap, so painting stops after this many times the picture's area. */
const MAX_COATS = 8;

type Edge = [from: Point, to: Point];

const edgesOf = (outline: Point[]): Edge[] =>
  outline.map((point, i) => [point, outline[(i + 1) % outline.length]]);
const lengthOf = ([[x1, y1], [x2, y2]]: Edge): number => Math.hypot(x2 - x1, y2 - y1);

/** Where a picture of the shapes would lie on the page, and how many pixels a unit takes. */
export interface Frame {
  left: number;
  top: number;
  scale: number;
  width: number;
  height: number;
}

/** Null unless many edges have the same length, which is then the side of a square. */
export function frameOfSquares(shapes: Shape[]): Frame | null {
  const edges = shapes
    .flatMap(({ outlines }) => outlines.flatMap(edgesOf))
    .filter((edge) => lengthOf(edge) > 0.1);
  const byLength = group(edges, (edge) => Math.round(8 * Math.log2(lengthOf(edge))));
  const usual = greatest(byLength.values(), ({ length }) => length) ?? [];
  if (usual.length < MIN_EDGES) return null;
  const side = lengthOf(usual[0]);
  const [[left, right], [bottom, top]] = [0, 1].map(
    (axis) => extent(usual.flat(), (point) => point[axis]) as number[],
  );
  // The corner marks may be drawn with longer edges only.
  const reach = 8 * side;
  const [width, height] = [right - left + 2 * reach, top - bottom + 2 * reach];
  const scale = Math.min(PIXELS_PER_SQUARE / side, MAX_SIDE / Math.max(width, height));
  const pixels = (length: number): number => Math.ceil(length * scale) + MARGIN_PIXELS;
  return scale > 0
    ? { left: left - reach, top: top + reach, scale, width: pixels(width), height: pixels(height) }
    : null;
}

export function paintShapes(
  shapes: Shape[],
  { left, top, scale, width, height }: Frame,
): GreyPicture {
  const levels = new Uint8Array(width * height).fill(255);
  let work = MAX_COATS * levels.length;
  for (const { outlines, level, isEvenOdd } of shapes) {
    const rows = new Map<number, [x: number, winding: number][]>();
    for (const edge of outlines.flatMap(edgesOf)) {
      const [[x1, y1], [x2, y2]] = edge.map(([x, y]) => [(x - left) * scale, (top - y) * scale]);
      const end = Math.min(height, Math.round(Math.max(y1, y2)));
      for (let y = Math.max(0, Math.round(Math.min(y1, y2))); y < end && (work -= 8) > 0; y++) {
        const x = Math.round(x1 + ((y + 0.5 - y1) * (x2 - x1)) / (y2 - y1));
        if (!rows.has(y)) rows.set(y, []);
        rows.get(y)!.push([Math.min(width, Math.max(0, x)), Math.sign(y2 - y1)]);
      }
    }
    for (const [y, crossings] of rows) {
      crossings.sort((a, b) => a[0] - b[0]);
      for (let i = 0, depth = 0; i + 1 < crossings.length && work > 0; i++) {
        depth = isEvenOdd ? depth ^ 1 : depth + crossings[i][1];
        const [from, to] = [crossings[i][0], crossings[i + 1][0]];
        if (depth === 0) continue;
        levels.fill(level, y * width + from, y * width + to);
        work -= to - from;
      }
    }
  }
  return { width, height, levels };
}
