// Resizes a picture by area averages.
import type { Picture } from './picture.ts';

/** Area-averages a row from `width` to `newWidth` values. Each result lasts until the next call. */
export function rowResizer(
  width: number,
  newWidth: number,
): (values: ArrayLike<number>, start?: number) => Float64Array {
  const [sources, weights, ends]: number[][] = [[], [], []];
  for (let target = 0; target < newWidth; target++) {
    const from = (target * width) / newWidth;
    const to = ((target + 1) * width) / newWidth;
    for (let x = Math.floor(from); x < to; x++) {
      sources.push(x);
      weights.push((Math.min(x + 1, to) - Math.max(x, from)) / (to - from));
    }
    ends.push(sources.length);
  }
  const row = new Float64Array(newWidth);
  return (values, start = 0) => {
    for (let target = 0, tap = 0; target < newWidth; target++) {
      let sum = 0;
      for (const end = ends[target]; tap < end; tap++)
        sum += weights[tap] * values[start + sources[tap]];
      row[target] = sum;
    }
    return row;
  };
}

/** The result is transposed, so that two calls resize both ways. */
function resizeAndTranspose(
  values: ArrayLike<number>,
  width: number,
  newWidth: number,
): Float64Array {
  const height = values.length / width;
  const resize = rowResizer(width, newWidth);
  const result = new Float64Array(newWidth * height);
  for (let y = 0; y < height; y++) {
    const row = resize(values, y * width);
    for (let x = 0; x < newWidth; x++) result[x * height + y] = row[x];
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
