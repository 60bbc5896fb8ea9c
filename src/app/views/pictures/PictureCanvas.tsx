// Draws a file's picture.
import { useEffect, useRef, type JSX } from 'react';
import type { Picture, Pictures } from '../../../features/picture.ts';

type Palette = (value: number) => [number, number, number, number];

interface Props {
  picture: Pick<Picture, 'side'> & { pixels: ArrayLike<number> };
  /** Chooses the palette, unless one is given. */
  kind?: keyof Pictures;
  palette?: Palette;
}

const grey: Palette = (value) => [value, value, value, 255];

/** In a histogram hash, evenly spread bytes have about this value, which is nearly black. */
const HASH_MID_GREY = 28;
const brightened: Palette = (value) => grey(255 * (1 - 0.5 ** (value / HASH_MID_GREY)));

const paletteOf = (kind: Props['kind']): Palette => (kind === 'histogramHash' ? brightened : grey);

/** A canvas only shows numbers. Nothing is ever measured from one. */
function paint(
  canvas: HTMLCanvasElement,
  { side, pixels }: Props['picture'],
  palette: Palette,
): void {
  const image = new ImageData(side, side);
  for (let i = 0; i < pixels.length; i++) image.data.set(palette(pixels[i]), i * 4);
  Object.assign(canvas, { width: side, height: side }).getContext('2d')?.putImageData(image, 0, 0);
}

export function pictureUrl(picture: Picture, kind?: keyof Pictures): string {
  const canvas = document.createElement('canvas');
  paint(canvas, picture, paletteOf(kind));
  return canvas.toDataURL();
}

export function PictureCanvas({
  picture: { side, pixels },
  kind,
  palette = paletteOf(kind),
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(
    () => paint(canvas.current as HTMLCanvasElement, { side, pixels }, palette),
    [side, pixels, palette],
  );
  return <canvas ref={canvas} width={side} height={side} />;
}
