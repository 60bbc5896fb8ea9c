// The loops of Tamura's coarseness and directionality, over a square picture of 32-bit floats.
import { STATE } from './memory';

/** The sum of the pixels above and to the left of each corner, in rows of `side` + 1. */
function sumAreas(pixels: usize, side: usize, sums: usize): void {
  const stride = (side + 1) * 8;
  memory.fill(sums, 0, stride * (side + 1));
  for (let y: usize = 0; y < side; y++) {
    let row: f64 = 0;
    for (let x: usize = 0; x < side; x++) {
      const above = sums + y * stride + 8 * (x + 1);
      row += <f64>load<f32>(pixels + 4 * (y * side + x));
      store<f64>(above + stride, load<f64>(above) + row);
    }
  }
}

function secondDifference(at: usize, reach: usize): v128 {
  const middle = v128.load(at);
  const ahead = f64x2.sub(v128.load(at + reach), f64x2.add(middle, middle));
  return f64x2.add(ahead, v128.load(at - reach));
}

/** At two points in a row: the greater of the differences between the windows on either side. */
function differencesAt(at: usize, stride: usize, size: usize): v128 {
  const down = (size >> 1) * stride;
  const across = size * 4;
  const sideways = f64x2.sub(
    secondDifference(at + down, 8 * size),
    secondDifference(at - down, 8 * size),
  );
  const downwards = f64x2.sub(
    secondDifference(at + across, size * stride),
    secondDifference(at - across, size * stride),
  );
  return f64x2.pmax(f64x2.abs(sideways), f64x2.abs(downwards));
}

/**
 * Adds up the size of the window that differs most from its neighbour, over the points where every
 * window fits. Of differences within `tie` of each other, the larger window wins. `sums` is room to work in.
 */
export function sumBestWindows(
  pixels: usize,
  side: usize,
  sums: usize,
  largest: usize,
  tie: f64,
): f64 {
  sumAreas(pixels, side, sums);
  const stride = (side + 1) * 8;
  const last = side - largest;
  let total: f64 = 0;
  for (let y = largest; y <= last; y++) {
    for (let x = largest; x <= last; x += 2) {
      let strongest = f64x2.splat(0);
      let best = strongest;
      let scale: f64 = 0.25;
      for (let size: usize = 2; size <= largest; size *= 2, scale *= 0.25) {
        const difference = f64x2.mul(
          differencesAt(sums + y * stride + 8 * x, stride, size),
          f64x2.splat(scale),
        );
        const isBest = f64x2.ge(difference, f64x2.sub(strongest, f64x2.splat(tie)));
        best = v128.bitselect(f64x2.splat(<f64>size), best, isBest);
        strongest = f64x2.pmax(strongest, difference);
      }
      total += f64x2.extract_lane(best, 0) + (x < last ? f64x2.extract_lane(best, 1) : 0);
    }
  }
  return total;
}

function difference(one: usize, other: usize): f64 {
  return <f64>load<f32>(one) - <f64>load<f32>(other);
}

function countExceeded(slopes: usize, run: v128, rise: v128): i32 {
  return popcnt(i64x2.bitmask(f64x2.gt(rise, f64x2.mul(v128.load(slopes), run))));
}

/**
 * Counts the Prewitt edges that point each way. The state is 16 counts as floats, and then the eight
 * slopes at which one bin of a quarter turn gives way to the next.
 */
export function countEdgeDirections(pixels: usize, side: usize, threshold: f64): void {
  const row = side * 4;
  const slopes = STATE + 16 * 8;
  for (let y: usize = 1; y < side - 1; y++) {
    for (let at = pixels + y * row + 4, end = at + row - 8; at < end; at += 4) {
      const above = at - row;
      const below = at + row;
      const horizontal =
        difference(above + 4, above - 4) +
        difference(at + 4, at - 4) +
        difference(below + 4, below - 4);
      const vertical =
        difference(above - 4, below - 4) +
        difference(above, below) +
        difference(above + 4, below + 4);
      const isEdge = (abs(horizontal) + abs(vertical)) * 0.5 >= threshold;
      const run = f64x2.splat(abs(horizontal));
      const rise = f64x2.splat(abs(vertical));
      const steps =
        countExceeded(slopes, run, rise) +
        countExceeded(slopes + 16, run, rise) +
        countExceeded(slopes + 32, run, rise) +
        countExceeded(slopes + 48, run, rise);
      const sign = 1 - 2 * <i32>(horizontal * vertical < 0);
      const count = STATE + 8 * ((8 + sign * steps) & 15);
      store<f64>(count, load<f64>(count) + <f64>(<i32>isEdge));
    }
  }
}
