// The test picture on which a back end must reproduce a network's known output.
import { WHITE, type Picture } from '../../features/picture.ts';

const SIDE = 224;
const BAND_ROWS = 28;

/**
 * A fixed input: bands of noise, stripes, text-like grey and black, as programs have.
 * scripts/reference/networks.py draws the same.
 */
export function referencePicture(variant: number): Picture {
  const pixels = Float32Array.from({ length: SIDE * SIDE }, (_, i) => {
    const noise = ((i + variant) ** 2 * 7919) % 65521;
    const band = Math.floor(i / SIDE / BAND_ROWS) * (variant + 1) + variant;
    const textures = [noise, (i % (4 + band)) * 37, 97 + (noise % 26), 0, i];
    return textures[band % textures.length] % (WHITE + 1);
  });
  return { side: SIDE, pixels };
}
