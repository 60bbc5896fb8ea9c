// Shows a plot, and saves it as SVG.
import { useEffect, useMemo, useRef, type JSX } from 'react';
import { slug } from '../../../common/format.ts';
import type { Plot } from '../../../lab/plots/plot.ts';
import { plotSvg } from '../../../lab/plots/svg.ts';
import { printable } from '../../../common/printable.ts';
import { saveFile } from '../../browser/save-file.ts';

const SVG = 'image/svg+xml';

interface Props {
  plot: Plot;
  /** Says in the saved picture where it came from. Without one, the plot cannot be saved. */
  caption?: string;
  /** Follows the title in the saved file's name. */
  variant?: string;
}

/** Shown as an image, so that nothing in it can run. */
export function PlotView({ plot, caption, variant = '' }: Props): JSX.Element {
  const svg = useMemo(() => plotSvg(plot), [plot]);
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(new Blob([svg], { type: SVG }));
    image.current?.setAttribute('src', url);
    return () => URL.revokeObjectURL(url);
  }, [svg]);
  const title = printable(plot.title);
  return (
    <figure className={`plot ${plot.type}`}>
      <div className="table" role="group" aria-label={title} tabIndex={0}>
        <img ref={image} alt={title} />
      </div>
      {caption && (
        <button
          className="link"
          aria-label={`Save as SVG: ${title}`}
          onClick={() =>
            saveFile(
              `${slug(`${plot.title} ${variant}`.trim())}.svg`,
              [plotSvg(plot, caption)],
              SVG,
            )
          }
        >
          Save as SVG
        </button>
      )}
    </figure>
  );
}
