import type { Picture } from './picture.ts';

// The constants are those of Tamura, Mori and Yamawaki (1978).
const WINDOW_SIDES = [2, 4, 8, 16, 32];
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

/** The mean of each square of that size, at the place of its top left corner. */
function squareMeans(sums: Float64Array, stride: number, size: number): Float64Array {
  const means = new Float64Array(sums.length - size * stride - size);
  for (let top = 0, bottom = size * stride; top < means.length; top++, bottom++) {
    means[top] =
      (sums[bottom + size] - sums[bottom] - sums[top + size] + sums[top]) / (size * size);
  }
  return means;
}

/** Over the points where every window fits. Of equal differences, the larger window wins. */
function coarseness(picture: Picture): number {
  const sums = summedArea(picture);
  const stride = picture.side + 1;
  const margin = Math.max(...WINDOW_SIDES);
  const last = picture.side - margin;
  const strongest = new Float64Array(sums.length);
  const best = new Uint8Array(sums.length);
  for (const size of WINDOW_SIDES) {
    const means = squareMeans(sums, stride, size);
    const half = size >> 1;
    for (let y = margin; y <= last; y++) {
      for (let at = y * stride + margin; at <= y * stride + last; at++) {
        const right = at - half * stride;
        const below = at - half;
        const difference = Math.max(
          Math.abs(means[right] - means[right - size]),
          Math.abs(means[below] - means[below - size * stride]),
        );
        if (difference >= strongest[at] - TIE) best[at] = size;
        if (difference > strongest[at]) strongest[at] = difference;
      }
    }
  }
  return best.reduce((total, size) => total + size, 0) / (last - margin + 1) ** 2;
}

function contrast({ pixels }: Picture): number {
  const mean = pixels.reduce((sum, grey) => sum + grey, 0) / pixels.length;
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

/** How many Prewitt edges point each way. */
function edgeDirections({ side, pixels }: Picture): number[] {
  const counts = new Array<number>(DIRECTION_BINS).fill(0);
  const across = (at: number, step: number, along: number): number =>
    pixels[at + step - along] -
    pixels[at - step - along] +
    (pixels[at + step] - pixels[at - step]) +
    (pixels[at + step + along] - pixels[at - step + along]);
  for (let y = 1; y < side - 1; y++) {
    for (let x = 1; x < side - 1; x++) {
      const horizontal = across(y * side + x, 1, side);
      const vertical = across(y * side + x, -side, 1);
      if ((Math.abs(horizontal) + Math.abs(vertical)) / 2 < EDGE_THRESHOLD) continue;
      const halfTurns = Math.atan2(vertical, horizontal) / Math.PI + 0.5;
      counts[(Math.round(halfTurns * DIRECTION_BINS) + DIRECTION_BINS) % DIRECTION_BINS]++;
    }
  }
  return counts;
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
