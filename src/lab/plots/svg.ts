import { matrixSvg } from './matrix-svg.ts';
import type { Plot } from './plot.ts';
import { xySvg } from './xy-svg.ts';

export function plotSvg(plot: Plot): string {
  return plot.type === 'matrix' ? matrixSvg(plot) : xySvg(plot);
}
