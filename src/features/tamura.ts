// Tamura's texture features: coarseness, contrast and directionality.
import { reserve, copyIn, kernels, withState } from '../bytes/kernels.ts';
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

/** Where a picture of each size, and the sums over it, lie in the kernels' memory. */
const places = new Map<number, { pixels: number; sums: number }>();

function placed({ side, pixels }: Picture): { pixels: number; sums: number } {
  // A spare row, as the kernel reads two points at once.
  const place = places.get(side) ?? {
    pixels: reserve(pixels.byteLength),
    sums: reserve(Float64Array.BYTES_PER_ELEMENT * (side + 1) * (side + 2)),
  };
  places.set(side, place);
  copyIn(pixels, place.pixels);
  return place;
}

function coarseness(picture: Picture): number {
  const { pixels, sums } = placed(picture);
  const total = kernels().sumBestWindows(pixels, picture.side, sums, LARGEST_WINDOW, TIE);
  return total / (picture.side - 2 * LARGEST_WINDOW + 1) ** 2;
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
function edgeDirections(picture: Picture): number[] {
  const { pixels } = placed(picture);
  const state = Float64Array.of(...new Float64Array(DIRECTION_BINS), ...BIN_EDGES);
  withState(state, () => kernels().countEdgeDirections(pixels, picture.side, EDGE_THRESHOLD));
  return [...state.subarray(0, DIRECTION_BINS)];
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
