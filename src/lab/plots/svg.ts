// Draws any plot as a stand-alone SVG.
import { drawBars } from './bars-svg.ts';
import { svgDocument, type Drawing } from './canvas.ts';
import { drawComparison } from './comparison-svg.ts';
import { drawMatrix } from './matrix-svg.ts';
import type { Plot } from './plot.ts';
import { drawXy } from './xy-svg.ts';

function draw(plot: Plot): Drawing {
  if (plot.type === 'bars') return drawBars(plot);
  if (plot.type === 'comparison') return drawComparison(plot);
  return plot.type === 'matrix' ? drawMatrix(plot) : drawXy(plot);
}

export function plotSvg(plot: Plot, caption = ''): string {
  return svgDocument(plot.title, caption, draw(plot));
}
