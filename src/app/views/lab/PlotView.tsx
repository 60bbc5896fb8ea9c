import { useEffect, useMemo, useRef, type JSX } from 'react';
import { slug } from '../../../common/format.ts';
import type { Plot } from '../../../lab/plots/plot.ts';
import { plotSvg } from '../../../lab/plots/svg.ts';
import { printable } from '../../../common/printable.ts';
import { saveFile } from '../../browser/save-file.ts';

const SVG = 'image/svg+xml';

/** Shown as an image, so the page shows exactly what is exported and nothing in it can run. */
export function PlotView({ plot, savable = true }: { plot: Plot; savable?: boolean }): JSX.Element {
  const svg = useMemo(() => plotSvg(plot), [plot]);
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(new Blob([svg], { type: SVG }));
    image.current?.setAttribute('src', url);
    return () => URL.revokeObjectURL(url);
  }, [svg]);
  const title = printable(plot.title);
  return (
    <figure className="plot">
      <div className="table" role="group" aria-label={title} tabIndex={0}>
        <img ref={image} alt={title} />
      </div>
      {savable && (
        <button
          className="link"
          aria-label={`Save as SVG: ${title}`}
          onClick={() => saveFile(`${slug(plot.title)}.svg`, [svg], SVG)}
        >
          Save as SVG
        </button>
      )}
    </figure>
  );
}
