// Resizes a picture by area averages.
import type { Picture } from './picture.ts';

/**
 * Area-averages every row from `width` to `newWidth` values, and returns the result transposed,
 * so that two calls resize both ways.
 */
function resizeAndTranspose(
  values: ArrayLike<number>,
  width: number,
  newWidth: number,
): Float64Array {
  const height = values.length / width;
  const result = new Float64Array(newWidth * height);
  for (let target = 0; target < newWidth; target++) {
    const from = (target * width) / newWidth;
    const to = ((target + 1) * width) / newWidth;
    for (let x = Math.floor(from); x < to; x++) {
      const weight = (Math.min(x + 1, to) - Math.max(x, from)) / (to - from);
      for (let y = 0; y < height; y++)
        result[target * height + y] += weight * values[y * width + x];
    }
  }
  return result;
}

/** Each new pixel is the mean of the area that it covers, whether shrinking or enlarging. */
export function resizeGrid(values: ArrayLike<number>, width: number, side: number): Picture {
  const columns = resizeAndTranspose(values, width, side);
  return {
    side,
    pixels: new Float32Array(resizeAndTranspose(columns, values.length / width, side)),
  };
}

export function resizePicture(picture: Picture, side: number): Picture {
  return picture.side === side ? picture : resizeGrid(picture.pixels, picture.side, side);
}
