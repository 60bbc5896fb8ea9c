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

/** Returns the mean of any square, by its top left corner, from a summed-area table. */
function squareMeans({ side, pixels }: Picture): (x: number, y: number, size: number) => number {
  const stride = side + 1;
  const sums = new Float64Array(stride * stride);
  for (let y = 0; y < side; y++) {
    for (let x = 0, row = 0; x < side; x++) {
      row += pixels[y * side + x];
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
    }
  }
  return (x, y, size) => {
    const [top, bottom] = [y * stride + x, (y + size) * stride + x];
    return (sums[bottom + size] - sums[bottom] - sums[top + size] + sums[top]) / size ** 2;
  };
}

/** Over the points where every window fits. Of equal differences, the larger window wins. */
function coarseness(picture: Picture): number {
  const mean = squareMeans(picture);
  const margin = Math.max(...WINDOW_SIDES);
  const last = picture.side - margin;
  let total = 0;
  for (let y = margin; y <= last; y++) {
    for (let x = margin; x <= last; x++) {
      let strongest = 0;
      let best = 0;
      for (const size of WINDOW_SIDES) {
        const half = size / 2;
        const difference = Math.max(
          Math.abs(mean(x, y - half, size) - mean(x - size, y - half, size)),
          Math.abs(mean(x - half, y, size) - mean(x - half, y - size, size)),
        );
        if (difference >= strongest - TIE) best = size;
        strongest = Math.max(strongest, difference);
      }
      total += best;
    }
  }
  return total / (last - margin + 1) ** 2;
}

function contrast({ pixels }: Picture): number {
  const mean = pixels.reduce((sum, grey) => sum + grey, 0) / pixels.length;
  const moment = (power: number): number =>
    pixels.reduce((sum, grey) => sum + (grey - mean) ** power, 0) / pixels.length;
  const variance = moment(2);
  if (Math.sqrt(variance) < TIE) return 0;
  const kurtosis = moment(4) / variance ** 2;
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
