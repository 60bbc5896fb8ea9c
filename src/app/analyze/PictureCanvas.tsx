import { useEffect, useRef, type JSX } from 'react';

interface Props {
  side: number;
  values: ArrayLike<number>;
  colourOf: (value: number) => [number, number, number, number];
  className?: string;
}

/** Only shows numbers. Nothing is ever measured from a canvas. */
export function PictureCanvas({ side, values, colourOf, className }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(side, side);
    for (let i = 0; i < values.length; i++) image.data.set(colourOf(values[i]), i * 4);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [side, values, colourOf]);
  return <canvas ref={canvas} width={side} height={side} className={className} />;
}

export const grey: Props['colourOf'] = (value) => [value, value, value, 255];
