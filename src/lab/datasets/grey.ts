// The grey levels of a decoded picture.
import { InputError } from '../../common/errors.ts';

const COLOURS = 3;

export interface GreyGrid {
  width: number;
  height: number;
  levels: Uint8Array;
}

/** Editors often save a grey picture again as colour, or with transparency. */
export function greyOf(data: Uint8Array, pixels: number, tolerance = 0): Uint8Array {
  const channels = data.length / pixels;
  if (channels === 1) return data;
  return new Uint8Array(pixels).map((_, i) => {
    const at = i * channels;
    const spread = Math.max(Math.abs(data[at] - data[at + 1]), Math.abs(data[at] - data[at + 2]));
    if (channels >= COLOURS && spread > tolerance) {
      throw new InputError('This is a colour picture, not a byte image.');
    }
    return data[at];
  });
}
