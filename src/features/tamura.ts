// Tamura's texture features: coarseness, contrast and directionality.
import type { Picture } from './picture.ts';

// The constants are those of Tamura, Mori and Yamawaki (1978).
const LARGEST_WINDOW = 32;
const DIRECTION_BINS = 16;
const EDGE_THRESHOLD = 12;
const MAX_VALLEY_TO_PEAK = 0.5;
const MIN_SECOND_TO_FIRST_PEAK = 0.2;
/** Grey levels this close count as equal, so that rounding does not decide a tie. */
const TIE = 1e-3;

export interface Texture {
  /** The mean size of the picture's grain in pixels, from 2 to 32. */
  coarseness: number;
  /** In grey levels, from 0 to 127.5. */
  contrast: number;
  /** From 0 (no preferred direction) to 1. */
  directionality: number;
}

/** The sum of the pixels above and to the left of each corner, in rows of `side` + 1. */
function summedArea({ side, pixels }: Picture): Float64Array {
  const stride = side + 1;
  const sums = new Float64Array(stride * stride);
  for (let y = 0; y < side; y++) {
    for (let x = 0, row = 0; x < side; x++) {
      row += pixels[y * side + x];
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
    }
  }
  return sums;
}

/** The greater of the differences between the windows of that size on either side of a point. */
function differenceAt(sums: Float64Array, at: number, stride: number, size: number): number {
  const half = size >> 1;
  const top = at - half * stride;
  const bottom = at + half * stride;
  const left = at - half;
  const right = at + half;
  const reach = size * stride;
  const sideways =
    sums[bottom + size] -
    2 * sums[bottom] +
    sums[bottom - size] -
    (sums[top + size] - 2 * sums[top] + sums[top - size]);
  const downwards =
    sums[right + reach] -
    2 * sums[right] +
    sums[right - reach] -
    (sums[left + reach] - 2 * sums[left] + sums[left - reach]);
  return Math.max(Math.abs(sideways), Math.abs(downwards)) / (size * size);
}

/** Over the points where every window fits. Of equal differences, the larger window wins. */
function coarseness(picture: Picture): number {
  const sums = summedArea(picture);
  const stride = picture.side + 1;
  const last = picture.side - LARGEST_WINDOW;
  let total = 0;
  for (let y = LARGEST_WINDOW; y <= last; y++) {
    for (let at = y * stride + LARGEST_WINDOW; at <= y * stride + last; at++) {
      let strongest = 0;
      let best = 0;
      for (let size = 2; size <= LARGEST_WINDOW; size *= 2) {
        const difference = differenceAt(sums, at, stride, size);
        if (difference >= strongest - TIE) best = size;
        if (difference > strongest) strongest = difference;
      }
      total += best;
    }
  }
  return total / (last - LARGEST_WINDOW + 1) ** 2;
}

function contrast({ pixels }: Picture): number {
  let mean = 0;
  for (let i = 0; i < pixels.length; i++) mean += pixels[i];
  mean /= pixels.length;
  let squares = 0;
  let fourthPowers = 0;
  for (let i = 0; i < pixels.length; i++) {
    const square = (pixels[i] - mean) * (pixels[i] - mean);
    squares += square;
    fourthPowers += square * square;
  }
  const variance = squares / pixels.length;
  if (Math.sqrt(variance) < TIE) return 0;
  const kurtosis = fourthPowers / pixels.length / variance ** 2;
  return Math.sqrt(variance) / kurtosis ** 0.25;
}

/** The slopes at which one bin of a quarter turn gives way to the next. */
const BIN_EDGES = Float64Array.from({ length: DIRECTION_BINS / 2 }, (_, bin) =>
  Math.tan(((bin + 0.5) * Math.PI) / DIRECTION_BINS),
);

/** How many Prewitt edges point each way. Comparing slopes is several times as fast as atan2. */
function edgeDirections({ side, pixels }: Picture): number[] {
  const counts = new Int32Array(DIRECTION_BINS);
  const edges = BIN_EDGES;
  for (let y = 1; y < side - 1; y++) {
    for (let at = y * side + 1; at < (y + 1) * side - 1; at++) {
      const above = at - side;
      const below = at + side;
      const horizontal =
        pixels[above + 1] -
        pixels[above - 1] +
        (pixels[at + 1] - pixels[at - 1]) +
        (pixels[below + 1] - pixels[below - 1]);
      const vertical =
        pixels[above - 1] -
        pixels[below - 1] +
        (pixels[above] - pixels[below]) +
        (pixels[above + 1] - pixels[below + 1]);
      const run = Math.abs(horizontal);
      const rise = Math.abs(vertical);
      if ((run + rise) / 2 < EDGE_THRESHOLD) continue;
      let steps = 0;
      for (let i = 0; i < edges.length; i++) steps += +(rise > edges[i] * run);
      const sign = 1 - 2 * +(horizontal * vertical < 0);
      counts[(DIRECTION_BINS / 2 + sign * steps) % DIRECTION_BINS]++;
    }
  }
  return [...counts];
}

function binDistance(a: number, b: number): number {
  return Math.min(Math.abs(a - b), DIRECTION_BINS - Math.abs(a - b));
}

/** The highest bin, and a second peak if it is tall and deep valleys set it apart. */
function peaksOf(counts: number[]): number[] {
  const first = counts.indexOf(Math.max(...counts));
  const turned = [...counts.slice(first), ...counts.slice(0, first)];
  const [second] = turned
    .map((height, step) => ({ height, step }))
    .filter(({ height, step }) => {
      const valleys = [turned.slice(1, step), turned.slice(step + 1)].map((s) => Math.min(...s));
      return (
        height > MIN_SECOND_TO_FIRST_PEAK * turned[0] &&
        valleys.every((valley) => valley < MAX_VALLEY_TO_PEAK * height)
      );
    })
    .sort((a, b) => b.height - a.height);
  return second ? [first, (first + second.step) % DIRECTION_BINS] : [first];
}

/** The normalising factor is set so that edges spread evenly over all directions give 0. */
function directionality(picture: Picture): number {
  const counts = edgeDirections(picture);
  const edges = counts.reduce((sum, count) => sum + count, 0);
  if (edges === 0) return 0;
  const peaks = peaksOf(counts);
  const spread = counts.reduce(
    (sum, count, bin) => sum + count * Math.min(...peaks.map((p) => binDistance(bin, p))) ** 2,
    0,
  );
  const evenSpread = counts.reduce((sum, _, bin) => sum + binDistance(bin, 0) ** 2, 0);
  return Math.max(0, 1 - (peaks.length * (spread / edges)) / (evenSpread / DIRECTION_BINS));
}

export function tamura(picture: Picture): Texture {
  return {
    coarseness: coarseness(picture),
    contrast: contrast(picture),
    directionality: directionality(picture),
  };
}
